#pragma once

#include "core/study/study.h"

namespace tessera {

/// id, segment, name, confidence, second_segment and reason, for each customer.
Table segmentsTable(const Study& study, const Customers& customers, const Placement& placement);

inline Table segmentsTable(const Study& study) { return segmentsTable(study, *study.customers, *study.placement); }

Column toFourDecimals(const Column& column);
/// Rounded, and blank for an excluded customer; none without a forecast.
std::vector<Column> forecastColumns(const Preparation& preparation, const Customers& customers);

/// id, each feature in real units and any forecast, for each customer that has a segment.
Table featuresTable(const Study& study);

}  // namespace tessera
