#pragma once

#include "core/base/settings.h"
#include "core/import/cells.h"

namespace tessera {

/// Where the table lies among titles, notes and empty rows.
struct Layout {
    /// From 0: the header's line, or the first row's if there is no header.
    std::int32_t firstLine = 0;
    bool hasHeader = true;
    /// Beyond the header, and beyond rows of units or questions below it.
    std::int32_t firstRowLine = 0;
    /// The header as the file has it, to know it again where exports were pasted together.
    Names header;
    /// Likewise each row of a header that has several.
    std::vector<Names> headerRows;
    /// Distinct and never empty.
    Names names;
    /// What a header of several rows says of each column beside its name; otherwise empty.
    Names labels;
    /// The names are joined from several rows.
    bool joinedNames = false;
    /// How many more columns the rows have than the header.
    int unnamedColumns = 0;
};

Layout findLayout(const Cells& head, const Settings& settings);

/// Removes labelled totals and footnotes from the end of a file's last rows, and gives their lines.
Rows dropFooter(Cells& tail, int width);

}  // namespace tessera
