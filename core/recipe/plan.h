#pragma once

#include "core/recipe/preset.h"

namespace tessera {

/// A recipe applied to a table, up to the point where clustering starts.
struct Prepared {
    Plan plan;
    Preparation preparation;
    Customers customers;
};

/// Fits the preparation. Throws InputError where the recipe does not fit the table, or the table leaves a question.
Prepared prepareStudy(const Table& file, const Settings& recipe, const RunContext& context);

/// What a study settled on when it was fitted.
struct PastFit {
    const std::string& preset;
    const Preparation& preparation;
    /// How many of the inputs are the first stage's.
    std::size_t firstInputs = 0;
    double asOf = kMissing;
};

/// The same by replaying on the very table that it was fitted on, so that nothing is guessed or asked again. The plan
/// lacks its labels and notices.
Prepared prepareAgain(const Table& file, const Settings& recipe, const PastFit& past, const RunContext& context);

/// Those options with what the recipe's `prepare.*` settings say.
EncodingOptions withOverrides(EncodingOptions encoding, const Settings& recipe);

/// Throws InputError if the column names or reaches people.
void refusePersonal(const std::string& name, const Schema& schema);
/// The columns, each followed by the flags of its states. Throws InputError for one that is personal.
Names asInputs(const Names& columns, const Table& customers, const Schema& schema);

/// The customers' columns with the roles that the plan gives them, the preset's own first.
Schema plannedSchema(const Prepared& prepared, const Settings& recipe, const RunContext& context);

/// The preset's stages with the recipe's settings, before they have their inputs.
Plan emptyPlan(const Preset& chosen, const Settings& recipe);

}  // namespace tessera
