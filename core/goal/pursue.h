#pragma once

#include "core/predict/targets.h"
#include "core/prepare/encoder.h"
#include "core/segment/finding.h"

namespace tessera {

/// Unless others are asked for.
inline constexpr CountRange kCountsForGoal{3, 8};

struct GoalRequest {
    const Encoder& encoder;
    /// The sample's inputs, and their coordinates.
    const Table& inputs;
    const Points& points;
    Targets targets;
    /// The goal in words.
    std::string label;
    CountRange counts;
    double minShare = 0;
    Seed seed = 0;
};

/// Scores the finding's solutions on the goal, adds a front from the most alike to the most different in it, and
/// recommends a point of that. Where the inputs cannot tell the goal, the finding keeps its solutions and its choice.
void pursueGoal(Finding& finding, const GoalRequest& request, const RunContext& context);

}  // namespace tessera
