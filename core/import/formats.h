#pragma once

#include "core/base/settings.h"
#include "core/import/column_reader.h"

namespace tessera {

struct ColumnFormat {
    CellFormat cells = CellFormat::Text;
    /// The message for whoever uses the column, if it can be read in two ways.
    std::string ambiguity;
    bool digitsOnly = false;
    bool dropPointZero = false;
    /// The years 30 to 49 are those of the last century.
    bool lastCentury = false;

    bool operator==(const ColumnFormat&) const = default;
};

/// One format for each column, from all its cells. Where they fit two, the file's other columns decide if they can.
std::vector<ColumnFormat> chooseFormats(const Names& names, const std::vector<Evidence>& evidence,
                                        std::string_view separator, const Settings& settings);

/// The format as a value of `import.types`.
std::string formatKey(CellFormat format);

}  // namespace tessera
