#pragma once

#include "core/study/study.h"

// The goal and the other outcomes, by segment. A customer from whose outcome a model has learnt counts in the segment
// that its like gives them without having seen it.
namespace tessera {

/// `within` is each customer's place among the stage's distinct codes.
std::vector<OutcomeProfile> outcomesOfStage(const Study& study, const Stage& stage, const Labels& within,
                                            const RunContext& context);
/// For the undivided segments.
std::vector<OutcomeProfile> outcomesOfStudy(const Study& study, const RunContext& context);

/// Where the inputs cannot tell the goal, or tell it too well.
Notices goalNotices(const Study& study, const Stage& stage);

}  // namespace tessera
