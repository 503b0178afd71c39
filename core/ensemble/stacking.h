#pragma once

#include "core/base/random.h"
#include "core/ensemble/pool.h"
#include "core/numeric/points.h"

namespace tessera {

/// Renumbers the clusters to overlap the reference's as much as a one-to-one matching can.
Labels relabelled(const Labels& labels, const Labels& reference, Weights weights = {});

struct StackingOptions {
    int k = 2;
    /// A member's labels count for this much times its weight, which is its silhouette.
    double strength = 0.3;
    /// A column for each cluster. Otherwise labels are numbers, as in the long-tail paper, and their order matters.
    bool oneHot = true;
    Seed seed = 0;
};

/// k-means on the points with the members' labels beside them.
Labels stack(const Points& points, const std::vector<Member>& members, const StackingOptions& options,
             const RunContext& context);

}  // namespace tessera
