#pragma once

#include "core/report/document.h"
#include "core/score/scorer.h"

// Who moves between two segmentations, and how a later file differs.
namespace tessera {

std::vector<FlowChart::Node> nodesOf(const Study& study);

/// Customers are matched by position where both studies are of one table, and otherwise by id.
Figure flowBetweenStudies(const Study& from, const std::string& fromTitle, const Study& to, const std::string& toTitle);

/// What changed in words, then sizes, movement and drift.
Section scoringSection(const Study& study, const ScoreSummary& summary);

}  // namespace tessera
