#pragma once

#include "core/report/figure.h"
#include "core/report/grid.h"
#include "core/study/study.h"

namespace tessera {

// What a study was made from, for whoever checks it.

Grid ledgerGrid(const Ledger& ledger);
Grid settingsGrid(const Settings& recipe);

Figure weightsFigure(const Study& study, const Stage& stage);
Grid mappingGrid(const Stage& stage);

Grid sampleGrid(const std::vector<SampleFit>& fits);
Figure sampleFigure(const SampleFit& fit);

}  // namespace tessera
