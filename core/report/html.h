#pragma once

#include "core/report/document.h"

namespace tessera {

/// One self-contained page, with no scripts and no links to other files.
std::string toHtml(const Document& document);

}  // namespace tessera
