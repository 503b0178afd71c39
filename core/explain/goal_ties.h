#pragma once

#include "core/base/context.h"
#include "core/schema/outcomes.h"

namespace tessera {

/// How one column, by itself, stands to the goal.
struct GoalTie {
    std::string column;
    /// The share of the goal's variance that it explains; 0 where that could be chance.
    double explained = 0;
    /// It tells the goal too well to have been known before it, as a churn score or a date of cancellation does.
    bool givesAway = false;
};

std::vector<GoalTie> tiesToGoal(const Table& rows, const Names& columns, const NameMap& labels, const Outcomes& goal,
                                const RunContext& context);

}  // namespace tessera
