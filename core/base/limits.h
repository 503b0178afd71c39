#pragma once

#include <string>

#include "core/base/types.h"

// Input past these is refused. docs/limits.md lists them for users.
namespace tessera::limits {

inline constexpr Index kRows = 200'000'000;
inline constexpr Index kColumns = 5'000;
inline constexpr Index kFieldBytes = 1 << 20;
inline constexpr Index kUnpackedBytes = Index{2} << 30;
inline constexpr Index kRecipeBytes = 4 << 20;
inline constexpr Index kFormulaLength = 2'000;
inline constexpr int kInputs = 1'000;
inline constexpr int kCategories = 100'000;
inline constexpr int kClusters = 100;
inline constexpr int kPoolLabels = 500;
inline constexpr int kPoolMembers = 500;
inline constexpr int kPoolClusters = 12'000;
/// No figure or level that rests on fewer customers is shown, since it would give them away.
inline constexpr int kFewestShown = 5;
/// Squares of larger numbers, summed over many rows, overflow.
inline constexpr double kMagnitude = 1e100;

/// Throws InputError if the process cannot expect to get this much more memory for the work.
void requireMemory(double bytes, const std::string& work);

}  // namespace tessera::limits
