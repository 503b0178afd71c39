#pragma once

#include "core/base/context.h"
#include "core/base/notice.h"
#include "core/base/settings.h"
#include "core/table/table.h"

namespace tessera {

/// The `import.*` settings. Each is found out from the file unless it is set.
Params importParams();

struct Import {
    Table table;
    Notices notices;
    /// The `import.*` settings that spell out every choice made, so that the same file is read the same way.
    Settings resolved;
    /// A workbook's sheets; empty for a text file.
    Names sheets;
    /// The line of the file, from 1, on which a row of the table starts.
    std::function<Index(Index row)> lineOf;
};

struct ImportOptions {
    /// Reads about this many rows from the top, for a preview; 0 reads them all.
    Index rowLimit = 0;
    /// For files of labels, where an empty line between others is a row without a label.
    bool keepEmptyRows = false;
};

/// Reads a text table or a workbook. Throws InputError if it cannot.
Import importFile(const std::string& path, const Settings& settings, const RunContext& context,
                  const ImportOptions& options = {});

/// Reads the named columns (all, if none is named) in consecutive batches, in memory that does not grow with a text
/// file. Every batch has the types and formats that importFile() gives the whole column.
void importBatches(const std::string& path, const Settings& settings, const Names& columns, const RunContext& context,
                   const std::function<void(const Table& batch)>& onBatch);

}  // namespace tessera
