#pragma once

#include "core/study/study.h"

// The last steps of runStudy(): what is said of segments, once it is known who is in them.
namespace tessera {

/// Those of the customers' columns; weekdays that are held as numbers read better by name.
Table inWordsForPeople(const Study& study, const Names& columns);

/// `within` is each customer's place among the stage's distinct codes.
Breakdown describeStage(const Study& study, const Stage& stage, const StagePlan& plan, const Labels& within,
                        const RunContext& context);

/// The undivided segments, from the stages' own breakdowns.
Breakdown describeStudy(const Study& study, const RunContext& context);

/// Gives every segment, divided or not, a colour of its own.
void colourSegments(Study& study);

}  // namespace tessera
