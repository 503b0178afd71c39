#pragma once

#include "core/files/zip_file.h"

namespace tessera {

/// The file of a zip to read.
struct ZippedTable {
    ZipReader::Entry entry;
    /// The sheet or table asked for within it, if any.
    std::string sheet;
    /// All the files that could have been meant.
    Names choices;
};

/// `asked` is empty, a file's name, or FILE/SHEET. Asks where several files may be tables.
ZippedTable chooseZippedTable(const ZipReader& zip, const std::string& asked);

}  // namespace tessera
