#pragma once

#include "core/report/figure.h"
#include "core/study/study.h"

namespace tessera {

// Why a stage has its number of segments.

/// Those that the stage has of: the score by k, BIC by k, the threshold sweep and the consensus heat map.
std::vector<Figure> whyThisKFigures(const Study& study, const Stage& stage);

/// The best solution for each number of segments, and how customers flow from one to the next; nothing where there
/// are not several. Points carry the solution's place as their id.
std::optional<Figure> splitsFigure(const Stage& stage, int current);

}  // namespace tessera
