#pragma once

#include "core/recipe/preset.h"

namespace tessera {

/// Settles the goal and the other outcomes, and takes whatever would give the goal away out of the plan's inputs.
/// Throws InputError for a goal that is not there, cannot be one, or leaves no input.
void settleGoal(Plan& plan, Fitting& fitting, const Settings& recipe);

/// The customers' columns that could be a goal.
struct GoalOffer {
    /// Those that record an outcome, the clearest first, and the rest.
    Names outcomes;
    Names others;
    /// The goal of a recipe that names none; may be empty.
    std::string taken;
    NameMap labels;
};

/// Where the recipe does not yet fit the file, they are the file's own columns.
GoalOffer goalsOnOffer(const Table& file, const Settings& recipe, const RunContext& context);

}  // namespace tessera
