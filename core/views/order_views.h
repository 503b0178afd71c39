#pragma once

#include "core/report/document.h"
#include "core/study/study.h"

// What the segments of a study of order lines buy, and will be worth. Rows carry the segment's place as their id.
namespace tessera {

/// Each segment's expected spend, what is at risk, and who is about to lapse.
Grid outlookGrid(const Study& study);
/// How far the back-test's total was out; empty if nothing was spent then.
std::string testedTotalInWords(const Forecast& forecast);
/// The way of forecasting and its back-test; or why there is no forecast.
std::vector<ReportBlock> forecastBlocks(const Study& study);

/// For each segment, its top levels of one column and those that it buys out of proportion.
Grid assortmentGrid(const Study& study, const Assortment& assortment);
/// One segment's, over all the columns.
Grid purchasesGrid(const Study& study, int segment, std::size_t mostRows);

Grid rfmGrid(const Study& study);

}  // namespace tessera
