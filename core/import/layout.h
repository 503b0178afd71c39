#pragma once

#include "core/base/settings.h"
#include "core/import/cells.h"

namespace tessera {

/// Where the table lies among titles, notes and empty rows.
struct Layout {
    /// From 0: the header's line, or the first row's if there is no header.
    std::int32_t firstLine = 0;
    bool hasHeader = true;
    /// Beyond the header, and beyond a row of units below it.
    std::int32_t firstRowLine = 0;
    /// The header as the file has it, to know it again where exports were pasted together.
    Names header;
    /// Distinct and never empty.
    Names names;
    /// How many more columns the rows have than the header.
    int unnamedColumns = 0;
};

Layout findLayout(const Cells& head, const Settings& settings);

/// Removes labelled totals and footnotes from the end of a file's last rows, and gives their lines.
Rows dropFooter(Cells& tail, int width);

}  // namespace tessera
