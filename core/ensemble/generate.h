#pragma once

#include "core/base/notice.h"
#include "core/cluster/clusterer.h"
#include "core/ensemble/pool.h"

namespace tessera {

/// The `pool.*` settings: design, methods, size, range of k and size of the subspaces.
Params poolParams();

/// Clusterings of random subsets of the features, with varied k. A member that fails is left out, with a notice.
/// `k`, unless 0, is a count that the pool must hold.
std::vector<Member> generatePool(const Dataset& data, const Settings& settings, int k, Seed seed, Notices& notices,
                                 const RunContext& context);

}  // namespace tessera
