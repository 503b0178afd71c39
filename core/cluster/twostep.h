#pragma once

#include "core/cluster/clusterer.h"

namespace tessera {

struct TwoStepCount {
    /// By the two-stage rule on BIC and merge distances, among the counts from minK to maxK.
    int k = 0;
    /// For 1, 2, ... clusters.
    std::vector<double> bic;
};

TwoStepCount twoStepCount(const Dataset& data, int minK, int maxK, const Settings& settings, const RunContext& context);

}  // namespace tessera
