#pragma once

#include "core/base/context.h"
#include "core/report/document.h"

namespace tessera {

/// HTML, PDF or XLSX, by the extension. Throws InputError for any other.
std::string reportBytes(const Document& document, const std::string& path, const RunContext& context);

}  // namespace tessera
