#pragma once

#include "core/predict/boosting.h"
#include "core/segment/finding.h"

// The ways of making segments that differ in a goal. Each numbers them from the highest in the goal down.
namespace tessera {

/// What they all work from.
struct GoalGround {
    const Points& points;
    const Cuts& cuts;
    const Targets& targets;
    const CrossFit& fit;
    double minShare = 0;
    Seed seed = 0;
};

struct GoalCandidate {
    /// With its model and its held-out labels.
    Solution solution;
    /// Every row's segment by each fold's model; empty where the held-out labels say it all.
    std::vector<Labels> byFold;
};

/// k-means with the goal's estimate as further coordinates, from no weight on them up to nearly all. `start` has the
/// number of segments, and is the most alike that is known.
std::vector<GoalCandidate> guidedCandidates(const GoalGround& ground, const Labels& start, const RunContext& context);

/// For each k, a decision tree on the goal itself, as a baseline; and plain rules, which are a slightly larger tree on
/// the goal's estimate, with like leaves joined.
std::vector<GoalCandidate> treeCandidates(const GoalGround& ground, const std::vector<int>& ks,
                                          const RunContext& context);

}  // namespace tessera
