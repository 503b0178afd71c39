#pragma once

#include "core/base/context.h"
#include "core/cluster/cluster_feature.h"

namespace tessera {

/// TwoStep's first step: one pass that sums the rows up in the leaf entries of a CF tree, at most branches^levels.
std::vector<ClusterFeature> precluster(const LikelihoodSpace& space, int branches, int levels,
                                       const RunContext& context);

}  // namespace tessera
