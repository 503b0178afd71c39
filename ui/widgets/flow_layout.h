#pragma once

#include "ui/widgets/parts.h"

namespace tessera {

/// The pieces side by side at their own widths, on as many lines as they need.
QWidget* flowing(const std::vector<Piece>& pieces);

/// The pieces in rows that they fill evenly, each at least `leastWidth` wide.
QWidget* tiled(const std::vector<Piece>& pieces, int leastWidth);

}  // namespace tessera
