#pragma once

#include <cstddef>
#include <cstdint>
#include <limits>
#include <vector>

namespace tessera {

using Index = std::ptrdiff_t;

/// Positions of rows in a table or matrix.
using Rows = std::vector<std::int32_t>;

/// A cluster number from 0 for each row, or kNoLabel for a row in no cluster.
using Labels = std::vector<std::int32_t>;
inline constexpr std::int32_t kNoLabel = -1;

inline constexpr double kMissing = std::numeric_limits<double>::quiet_NaN();

}  // namespace tessera
