#pragma once

#include "core/import/source.h"

namespace tessera {

/// Reads an open file of text in chunks, in whatever encoding it has.
std::unique_ptr<Source> openText(std::unique_ptr<QFile> file, const Settings& settings, const RunContext& context);

}  // namespace tessera
