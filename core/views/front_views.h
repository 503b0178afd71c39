#pragma once

#include "core/base/limits.h"
#include "core/report/figure.h"
#include "core/report/grid.h"
#include "core/study/stage.h"

namespace tessera {

// The Pareto front. Points carry the solution's place as their id.

inline constexpr Colour kBaselineColour = 0xC79A2E;
// What marks points on either front.
Series pinnedRings();
Series recommendedRings();
Series inUseRings();

/// The solutions on the front, from the highest agreement down. Within a range, that is the front among the solutions
/// that have so many segments.
Rows frontOf(const Stage& stage, CountRange range = {});

/// The front fills it, and whatever lies beyond stands at its margin. `current` is ringed, and so are the `pinned`.
Figure paretoFigure(const Stage& stage, int current, const Rows& pinned = {}, CountRange range = {});

/// The same as a list, with the recommended solution and `current` wherever they lie.
Grid frontGrid(const Stage& stage, int current, CountRange range);

/// Which solution is recommended and why, and if it is not on the front, why not.
std::string recommendationOf(const Stage& stage);

Figure growingFrontFigure(const std::vector<FrontPoint>& front);

}  // namespace tessera
