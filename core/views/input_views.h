#pragma once

#include "core/report/grid.h"
#include "core/study/study.h"

// A stage's inputs: how they are made, and where its segments lie on them.
namespace tessera {

/// Each segment's mean on each input, in standard deviations of the stage's own customers, with their total. These are
/// the long-tail paper's Tables 1 and 3. It has no rows if no input is a number with a known spread.
Grid centresGrid(const Study& study, const Stage& stage);

/// Each input's formula and weight.
Grid formulasGrid(const Study& study, const Stage& stage);

/// Whether a formula makes any of its inputs.
bool hasFormulas(const Study& study, const Stage& stage);

}  // namespace tessera
