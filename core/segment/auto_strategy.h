#pragma once

#include <optional>

#include "core/segment/strategies.h"

// The automatic strategy looks for three kinds of real groups, and failing those cuts the cloud into useful slices.
namespace tessera {

/// The finest division in which sparse ground parts every group from every other, if there is a useful one. Members
/// that do not show it lose their vote, however many they are.
std::optional<Finding> findGroups(const Dataset& all, const FindRequest& request, const RunContext& context);

/// Latent classes, where the evidence peaks at some number of them, and they fit better than in structureless data.
std::optional<Finding> findClasses(const Dataset& data, const FindRequest& request, const RunContext& context);

/// That of divideCloud().
Design designOfAuto(const FindRequest& request, Index rows);
/// For one cloud. Members are weighted by the variance that they explain, and the count is the one whose segments are
/// most distinct and come back best on other samples. The `ready` members stand in for their method.
Finding divideCloud(const Dataset& whole, const FindRequest& request, const std::vector<Member>& ready,
                    const RunContext& context);

/// The request's own members, on these rows.
void addGiven(Finding& finding, const FindRequest& request, const Rows& rows);
/// Carries solutions from the `fitted` rows, which ascend, to the rest, each by its nearest neighbour among those.
void extendToAll(Finding& finding, const Points& points, const Rows& fitted, const RunContext& context);

}  // namespace tessera
