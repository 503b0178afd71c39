#pragma once

#include "core/base/notice.h"
#include "core/cluster/clusterer.h"
#include "core/ensemble/pool.h"

namespace tessera {

/// The `pool.*` settings that generatePool() reads.
Params poolParams();

/// Clusterings of random subsets of the features, with varied k. `k`, unless 0, is a count that the
/// pool must hold.
std::vector<Member> generatePool(const Dataset& data, const Names& methods, const Settings& settings, int k, Seed seed,
                                 Notices& notices, const RunContext& context);

/// Each method's clustering of all the features, for each k.
std::vector<Member> clusterWithEach(const Dataset& data, const Names& methods, const ClusterRequest& request, Notices& notices,
                                    const RunContext& context);

}  // namespace tessera
