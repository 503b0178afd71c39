#pragma once

#include "core/report/document.h"
#include "core/score/scorer.h"

// Who moves between two segmentations, and how a later file differs.
namespace tessera {

/// Customers are matched by position where both studies are of one table, and otherwise by id.
Figure flowBetweenStudies(const Study& from, const std::string& fromTitle, const Study& to, const std::string& toTitle);

/// Sizes, movement and drift.
Section scoringSection(const Study& study, const ScoreSummary& summary);

}  // namespace tessera
