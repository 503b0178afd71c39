#pragma once

#include "core/base/settings.h"
#include "core/import/column_reader.h"
#include "core/import/import_options.h"

namespace tessera {

/// How to read a column of this file.
struct ColumnReading : ColumnFormat {
    /// The message for whoever uses the column, if it can be read in two ways.
    std::string ambiguity;
    bool digitsOnly = false;
    bool dropPointZero = false;

    bool operator==(const ColumnReading&) const = default;
};

/// One format for each column, from all its cells. Where they fit two, the study that the file is
/// scored by decides, or else the file's other columns.
std::vector<ColumnReading> chooseFormats(const Names& names, const std::vector<Evidence>& evidence,
                                         std::string_view separator, const Settings& settings,
                                         const ImportOptions& options);

/// Puts the pieces end to end. `spelling` brings what the source knows of the column, and gains the rest.
Column joinPieces(std::string name, std::vector<ColumnPiece> pieces, const ColumnReading& reading, Spelling spelling);

/// The format as a value of `import.types`.
std::string formatKey(CellFormat format);

}  // namespace tessera
