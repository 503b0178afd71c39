#pragma once

#include <memory>

#include "core/base/context.h"
#include "core/base/settings.h"
#include "core/import/database_address.h"
#include "core/import/import_options.h"

namespace tessera {

class Source;

/// A table of a PostgreSQL server or an SQLite file, named by `import.sheet`. With `import.sample`, the database draws
/// so many rows evenly from it, or about so many where `options.sampleBy` keeps groups of them whole.
std::unique_ptr<Source> openDatabase(const std::string& location, const Settings& settings,
                                     const ImportOptions& options, const RunContext& context);

}  // namespace tessera
