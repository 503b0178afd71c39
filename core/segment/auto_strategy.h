#pragma once

#include "core/segment/strategies.h"

// The two halves of the automatic strategy.
namespace tessera {

/// The finest division in which sparse ground parts every group from every other, if there is a useful one. Members
/// that do not show it lose their vote, however many they are.
std::optional<Finding> findGroups(const Dataset& all, const FindRequest& request, const RunContext& context);

/// That of divideCloud().
Design designOfAuto(const FindRequest& request, Index rows);

/// For one cloud. Members are weighted by the variance that they explain, and the count is the one whose segments are
/// most distinct and come back best on other samples.
Finding divideCloud(const Dataset& whole, const FindRequest& request, const RunContext& context);

/// The request's k, or else as much of the range as the rows allow.
std::vector<int> countsBetween(int low, int high, const Points& points, const FindRequest& request);

/// The request's own members, on these rows.
void addGiven(Finding& finding, const FindRequest& request, const Rows& rows);

/// Carries solutions from the `fitted` rows, which ascend, to the rest, each by its nearest neighbour among those.
void extendToAll(Finding& finding, const Points& points, const Rows& fitted, const RunContext& context);

}  // namespace tessera
