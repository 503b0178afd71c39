#pragma once

#include <QFont>

namespace tessera {

/// Inter with tabular figures, which the program carries with it. The first call also makes drawings use it.
QFont typeface(int pixels);

}  // namespace tessera
