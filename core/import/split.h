#pragma once

#include "core/import/cells.h"

namespace tessera {

/// Splits UTF-8 text that starts at the start of a row.
Cells splitText(std::string_view text, std::string_view separator);

/// The separator under which the top of a file looks most like a table.
std::string guessSeparator(std::string_view head);

}  // namespace tessera
