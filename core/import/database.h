#pragma once

#include "core/import/source.h"

namespace tessera {

/// A PostgreSQL address, such as postgres://user@host:5432/database.
bool isDatabaseUrl(const std::string& location);

/// Fit to show or to store.
std::string withoutPassword(const std::string& location);

/// A table of a PostgreSQL server or an SQLite file, named by `import.sheet`; with `import.sample`, rows that the
/// database draws evenly from it.
std::unique_ptr<Source> openDatabase(const std::string& location, const Settings& settings, const RunContext& context);

}  // namespace tessera
