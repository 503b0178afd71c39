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
inline constexpr double kInfinity = std::numeric_limits<double>::infinity();

// Counts stay far below 2^31 (see limits.h), so these lose nothing.
constexpr double toReal(auto count) { return static_cast<double>(count); }
constexpr int toInt(auto count) { return static_cast<int>(count); }
constexpr int countOf(const auto& container) { return toInt(container.size()); }

}  // namespace tessera
