#pragma once

#include "core/report/figure.h"
#include "core/study/study.h"

namespace tessera {

// Why a stage has its number of segments.

/// Those that the stage has of: the score by k, BIC by k, the threshold sweep and the consensus heat map.
std::vector<Figure> whyThisKFigures(const Study& study, const Stage& stage);

}  // namespace tessera
