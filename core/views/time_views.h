#pragma once

#include "core/report/document.h"
#include "core/study/study.h"

// A study's timeline, which must have moments. Those are known by their place.
namespace tessera {

/// Moves are first shown since so many moments before the last.
inline constexpr int kUsualStepsBack = 3;

Figure sizesOverTime(const Study& study);
Figure spendOverTime(const Study& study);
Grid cohortGrid(const Study& study);
/// Whether each segment's members of an earlier day went on to spend more.
Grid growthGrid(const Study& study);

/// Each flow's id stands for its customers.
Figure movesFigure(const Study& study, int from, int to);
Rows customersOfMove(const Study& study, int from, int to, int id);

}  // namespace tessera
