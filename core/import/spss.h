#pragma once

#include "core/import/source.h"

namespace tessera {

/// Reads a .sav or .zsav file, with its variables' labels and the missing codes that occur.
std::unique_ptr<Source> openSpss(const std::string& path, const Settings& settings, const ImportOptions& options,
                                 const RunContext& context);

}  // namespace tessera
