#pragma once

#include "core/base/context.h"
#include "core/base/settings.h"
#include "core/import/import_options.h"
#include "core/table/table.h"

namespace tessera {

struct Import {
    Table table;
    Notices notices;
    /// The `import.*` settings that spell out every choice made.
    Settings resolved;
    /// A workbook's sheets; empty for a text file.
    Names sheets;
    /// The line of the file, from 1, on which each row starts.
    Rows lines;
};

/// Reads a text table or a workbook. Throws InputError if it cannot.
Import importFile(const std::string& path, const Settings& settings, const RunContext& context,
                  const ImportOptions& options = {});

/// Reads the named columns in consecutive batches, in memory that does not grow with a text file. Formats are guessed
/// from the top. Where later rows prove a guess wrong, or show earlier ones to be totals, the batches start again,
/// with `first` true once more.
Notices importBatches(const std::string& path, const Settings& settings, const Names& columns,
                      const ImportOptions& options, const RunContext& context,
                      const std::function<void(const Table& batch, bool first)>& onBatch);

}  // namespace tessera
