#pragma once

#include "core/base/context.h"
#include "core/report/document.h"

namespace tessera {

/// A 16:9 PowerPoint deck. Titles and text are in placeholders, and charts and tables are native, so that another theme
/// applies and all of it can be edited.
std::string toPptx(const Document& document, const RunContext& context);

}  // namespace tessera
