#pragma once

#include "core/report/document.h"
#include "core/views/front_views.h"

// The front between likeness and the goal, of a stage that has one. Points carry the solution's place as their id.
namespace tessera {

/// By number of segments, and within each from the most alike to the most different in the goal.
Rows goalFrontOf(const Stage& stage, CountRange range = {});

/// The front of `current`'s number of segments stands out, with its baselines. `current` is ringed, and so are the
/// `pinned`.
Figure goalFrontFigure(const Stage& stage, int current, const Rows& pinned = {}, CountRange range = {});
/// Beside `current`: the ends of its front, and the baselines.
Grid goalComparisonGrid(const Stage& stage, int current);

/// How much of the goal the segments in use explain, and on whom that was measured.
Paragraph goalParagraph(const Stage& stage);

}  // namespace tessera
