#pragma once

#include <memory>

#include "core/base/context.h"
#include "core/base/settings.h"
#include "core/import/import_options.h"

namespace tessera {

class Source;

/// A PostgreSQL address, such as postgres://user@host:5432/database.
bool isDatabaseUrl(const std::string& location);

/// Fit to show or to store.
std::string withoutPassword(const std::string& location);

/// A table of a PostgreSQL server or an SQLite file, named by `import.sheet`; with `import.sample`, rows that the
/// database draws evenly from it.
std::unique_ptr<Source> openDatabase(const std::string& location, const Settings& settings,
                                     const ImportOptions& options, const RunContext& context);

}  // namespace tessera
