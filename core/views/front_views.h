#pragma once

#include "core/report/figure.h"
#include "core/study/stage.h"

namespace tessera {

// The Pareto front. Points carry the solution's place as their id.

/// The solutions on the front, from the highest agreement down.
Rows frontOf(const Stage& stage);

/// `current` is ringed, and so are the `pinned`.
Figure paretoFigure(const Stage& stage, int current, const Rows& pinned = {});

Figure growingFrontFigure(const std::vector<FrontPoint>& front);

}  // namespace tessera
