#pragma once

#include "core/base/context.h"
#include "core/table/table.h"

namespace tessera {

/// Those of the rows in which some text cell, or the first cell, holds the words, ignoring case.
Rows rowsContaining(const Table& table, Rows rows, const std::string& words, const RunContext& context);

/// Missing values come last either way.
Rows sortedRows(const Column& column, Rows rows, bool ascending);

}  // namespace tessera
