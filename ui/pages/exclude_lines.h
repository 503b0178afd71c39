#pragma once

#include <QWidget>

#include "ui/session/session.h"

namespace tessera {

/// Lets the user tick values of a column of order lines, and leaves those lines out under a name.
void askLinesToExclude(QWidget* parent, Session& session);

}  // namespace tessera
