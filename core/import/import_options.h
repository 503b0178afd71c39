#pragma once

#include <map>
#include <string>

#include "core/table/column_format.h"

namespace tessera {

/// What a caller knows of a file, beyond the user's settings.
struct ImportOptions {
    /// For files of labels, where an empty line between others is a row without a label.
    bool keepEmptyRows = false;
    /// The formats of the study that the file is scored by, under the columns' names in lower case. Such a column is
    /// text, numbers or dates as it was, and the study's format decides what its cells leave open.
    std::map<std::string, ColumnFormat> studied;
    /// A database's sample takes all the rows that share a value of this column, or none of them.
    std::string sampleBy;
};

}  // namespace tessera
