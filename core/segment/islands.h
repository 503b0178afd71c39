#pragma once

#include "core/numeric/points.h"

namespace tessera {

/// For each segment, whether it is an island: wide, empty ground parts it from every other, in several inputs at once.
/// Any flag or category parts customers by itself, which proves nothing.
std::vector<bool> islandsAmong(const Dataset& data, const Labels& segments);

}  // namespace tessera
