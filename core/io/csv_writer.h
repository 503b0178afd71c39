#pragma once

#include "core/base/context.h"
#include "core/table/table.h"

class QIODevice;

namespace tessera {

/// UTF-8, commas, plain numbers, ISO dates and empty missing cells. Text that a spreadsheet would run gets a leading
/// apostrophe. Leave out the header to append further rows.
void writeCsv(const Table& table, QIODevice& device, const RunContext& context, bool header = true);

}  // namespace tessera
