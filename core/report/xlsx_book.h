#pragma once

#include <functional>

#include "core/base/context.h"
#include "core/table/table.h"

struct lxw_workbook;  // NOLINT(readability-identifier-naming)

// What every workbook that we write has in common.
namespace tessera {

/// Days from 1899-12-30, where a spreadsheet's dates begin, to 1970-01-01.
inline constexpr double kSpreadsheetEpoch = 25'569;

/// With many `tableRows` the book is streamed, and each sheet must then be written from the top down.
std::string xlsxBytes(Index tableRows, const std::function<void(lxw_workbook*)>& fill);
/// Throws InputError unless the library's code says that all is well.
void requireWritten(int code);
/// One flat table under a frozen header with filters, on as many sheets as it needs. Text is never a formula.
void addTableSheets(lxw_workbook* book, const Table& table, const std::string& title, const RunContext& context);
/// A workbook of that table alone.
std::string toXlsx(const Table& table, const std::string& title, const RunContext& context);

}  // namespace tessera
