#pragma once

#include "core/import/import.h"
#include "core/prepare/preparation.h"

// Reading a study's tables by its recipe.
namespace tessera {

/// The `import.*` settings again as `join.*`, for the second table.
const Params& secondImportParams();

/// Reads the data. A database's sample of order lines takes whole customers.
Import readData(const std::string& location, const Settings& recipe, const RunContext& context);

/// The second table that the settings name; empty if they name none.
Table readSecondTable(const Settings& settings, const ImportOptions& options, const RunContext& context);

/// For reading later data as the preparation read its own, under the headers of the first or of the second table.
ImportOptions asStudied(const Preparation& preparation, const Names& features, bool second = false);

/// A hash of a table's values, by which a change in them is noticed.
Seed fingerprintOf(const Table& table, const RunContext& context);

}  // namespace tessera
