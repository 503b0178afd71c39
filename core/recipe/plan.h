#pragma once

#include "core/recipe/preset.h"

namespace tessera {

/// A recipe applied to a table, up to the point where clustering starts.
struct Prepared {
    Plan plan;
    Customers customers;
};

/// Throws InputError where the recipe does not fit the table.
Prepared prepareStudy(const Table& file, const Settings& recipe, const RunContext& context);

/// The customers' columns with the roles that the plan gives them, the preset's own first.
std::vector<ColumnRole> plannedRoles(const Prepared& prepared, const RunContext& context);

/// The second table that the recipe names, if any.
std::optional<Join> loadJoin(const Settings& recipe, const RunContext& context);

}  // namespace tessera
