#pragma once

#include "core/base/notice.h"
#include "core/cluster/clusterer.h"
#include "core/ensemble/member_rows.h"
#include "core/ensemble/pool.h"

namespace tessera {

/// The `pool.*` settings that generatePool() reads.
Params poolParams();

/// Clusterings of random subsets of the features, with varied k. `k`, unless 0, is a count that the
/// pool must hold.
std::vector<Member> generatePool(const Dataset& data, const Names& methods, const Settings& settings, int k, Seed seed,
                                 Notices& notices, const RunContext& context);

/// The pool that generatePool() makes, as rows; they give the same design, though not the same draws.
MemberRows generatedRows(const Names& methods, const Settings& settings, int k, Seed seed);

/// Exactly the members of the rows that are on. Those without a k of their own take `k`.
std::vector<Member> fitMemberRows(const Dataset& data, const MemberRows& rows, const Settings& settings, int k,
                                  Seed seed, Notices& notices, const RunContext& context);

/// Runs the jobs side by side. One that fails is left out with a notice, unless all do.
std::vector<Member> gatherMembers(Index jobs, Notices& notices, const RunContext& context,
                                  const std::function<std::vector<Member>(Index)>& job);

Member memberOf(const std::string& method, Clustering found);
/// One method's clustering of all the features, for each k.
std::vector<Member> membersOf(const std::string& method, const Dataset& data, const ClusterRequest& request,
                              const RunContext& context);

/// The same for each of several methods.
std::vector<Member> clusterWithEach(const Dataset& data, const Names& methods, const ClusterRequest& request,
                                    Notices& notices, const RunContext& context);

}  // namespace tessera
