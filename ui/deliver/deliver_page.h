#pragma once

#include <QWidget>

#include "ui/session/session.h"

namespace tessera {

/// The Report step: a tab for each way of putting segments to use.
QWidget* deliverPage(Session& session);

}  // namespace tessera
