#pragma once

#include <QFont>

namespace tessera {

/// Inter with tabular figures, which the program carries with it.
QFont typeface(int pixels);

}  // namespace tessera
