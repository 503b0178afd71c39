#pragma once

#include <vector>

namespace tessera {

/// The entropy weight method: a column whose values are spread unevenly weighs more. They add up to 1.
std::vector<double> entropyWeights(const std::vector<std::vector<double>>& columns);

}  // namespace tessera
