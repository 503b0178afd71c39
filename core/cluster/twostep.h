#pragma once

#include "core/base/disjoint_sets.h"
#include "core/cluster/cluster_feature.h"
#include "core/cluster/clusterer.h"

namespace tessera {

struct TwoStepCount {
    /// By the two-stage rule on BIC and merge distances, kept between minK and maxK.
    int k = 0;
    /// For 1, 2, ... clusters.
    std::vector<double> bic;
};

/// SPSS's TwoStep: a CF tree, then a hierarchy of its entries. `data` must outlive it.
class TwoStep {
public:
    TwoStep(const Dataset& data, const Settings& settings, const RunContext& context);

    TwoStepCount count(int minK, int maxK) const;
    Labels labels(int k, const RunContext& context) const;

private:
    LikelihoodSpace space_;
    std::vector<ClusterFeature> entries_;
    std::vector<Edge> merges_;
};

Clusterer twoStepClusterer();

}  // namespace tessera
