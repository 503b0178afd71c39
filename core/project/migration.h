#pragma once

#include <QJsonObject>

namespace tessera {

/// A project.json of any earlier version, as the present version would have written it.
QJsonObject migrated(QJsonObject project);

}  // namespace tessera
