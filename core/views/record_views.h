#pragma once

#include "core/report/document.h"
#include "core/report/figure.h"
#include "core/study/study.h"

namespace tessera {

// What a study was made from, for whoever checks it.

Grid ledgerGrid(const Ledger& ledger);
/// The columns that measure what a customer is worth; empty if none does.
std::string valueInWords(const Study& study);
/// What the study took for the customer, the date and the value, and what it left out.
Paragraph readingParagraph(const Study& study);
Grid settingsGrid(const Settings& recipe);

Figure weightsFigure(const Study& study, const Stage& stage);
Grid mappingGrid(const Stage& stage);

Grid sampleGrid(const std::vector<SampleFit>& fits);
Figure sampleFigure(const SampleFit& fit);

}  // namespace tessera
