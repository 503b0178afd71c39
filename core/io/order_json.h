#pragma once

#include <QJsonObject>

#include "core/study/study.h"

namespace tessera {

/// Adds `forecast`, `timeline`, and to each of `segments` its `buys`, as far as the study has them.
void addOrdersJson(QJsonObject& json, const Study& study);

}  // namespace tessera
