#include "core/prepare/entropy_weights.h"

#include <cmath>

#include "core/base/statistics.h"

namespace tessera {

std::vector<double> entropyWeights(const std::vector<std::vector<double>>& columns) {
    std::vector<double> weights;
    for (const auto& values : columns) {
        // Sorted, so that the order of the rows leaves no trace in the rounding.
        const auto column = sortedValues(values);
        const Moments moments = momentsOf(column);
        const double total = (moments.mean - moments.min) * toReal(moments.count);
        double entropy = 0;
        for (const double value : column) {
            if (const double share = (value - moments.min) / total; share > 0) entropy -= share * std::log(share);
        }
        weights.push_back(total > 0 ? 1 - entropy / std::log(toReal(moments.count)) : 0);
    }
    const double sum = sumOf(weights);

    for (double& weight : weights) weight = sum > 0 ? weight / sum : 1 / toReal(weights.size());
    return weights;
}

}  // namespace tessera
