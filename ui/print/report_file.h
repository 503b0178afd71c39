#pragma once

#include "core/base/context.h"
#include "core/report/document.h"

namespace tessera {

/// With its logo read. Throws InputError if that is no picture.
Document withLogo(Document document);
/// HTML, PDF or XLSX, by the extension. Throws InputError for any other.
std::string reportBytes(const Document& described, const std::string& path, const RunContext& context);

}  // namespace tessera
