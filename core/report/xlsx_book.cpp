#include "core/report/xlsx_book.h"

#include <xlsxwriter.h>

#include <QFile>
#include <QTemporaryDir>
#include <cmath>

#include "core/base/error.h"

namespace tessera {
namespace {

constexpr Index kStreamedRows = 100'000;
constexpr Index kSheetRows = 1'000'000;
constexpr int kLongestCell = 32'000;
constexpr double kNarrowestColumn = 14;
constexpr double kWidestColumn = 40;

void addTableSheet(lxw_workbook* book, const Table& table, Index first, const std::string& title,
                   const RunContext& context) {
    const auto& columns = table.columns();
    const Index rows = std::min(kSheetRows, table.rowCount() - first);
    lxw_worksheet* sheet = workbook_add_worksheet(
        book, workbook_validate_sheet_name(book, title.c_str()) == LXW_NO_ERROR ? title.c_str() : nullptr);
    lxw_format* header = workbook_add_format(book);
    lxw_format* date = workbook_add_format(book);
    format_set_bold(header);
    format_set_num_format(date, "yyyy-mm-dd");
    const auto width = static_cast<lxw_col_t>(columns.size());
    worksheet_freeze_panes(sheet, 1, 0);
    worksheet_autofilter(sheet, 0, 0, static_cast<lxw_row_t>(rows), static_cast<lxw_col_t>(columns.size() - 1));
    for (lxw_col_t c = 0; c < width; ++c) {
        const std::string& name = columns[c].name();
        worksheet_set_column(sheet, c, c, std::clamp(toReal(name.size() + 4), kNarrowestColumn, kWidestColumn),
                             nullptr);
        if (!name.empty())
            requireWritten(worksheet_write_string(sheet, 0, c, shortened(name, kLongestCell).c_str(), header));
    }
    for (lxw_row_t at = 1; at <= rows; ++at) {
        const Index row = first + at - 1;
        if (at % 1024 == 0) context.report(phrase("Writing the customers"), toReal(row) / toReal(table.rowCount()));
        for (lxw_col_t c = 0; c < width; ++c) {
            const Column& column = columns[c];
            const bool isDate = column.type() == ColumnType::Date;
            if (column.isMissing(row)) continue;
            requireWritten(
                column.holdsValues() && std::isfinite(column.numbers()[row])
                    ? worksheet_write_number(sheet, at, c, column.numbers()[row] + (isDate ? kSpreadsheetEpoch : 0),
                                             isDate ? date : nullptr)
                    : worksheet_write_string(sheet, at, c, shortened(column.text(row), kLongestCell).c_str(), nullptr));
        }
    }
}

}  // namespace

void requireWritten(int code) {
    if (code == LXW_NO_ERROR) return;
    throw InputError(phrase("The workbook could not be built ({}). Check that the temporary folder has room.",
                            lxw_strerror(static_cast<lxw_error>(code))),
                     "cannot-write");
}

std::string xlsxBytes(Index tableRows, const std::function<void(lxw_workbook*)>& fill) {
    // The library writes only to files.
    const QTemporaryDir folder;
    QFile file(folder.filePath("book.xlsx"));
    lxw_workbook_options options{.constant_memory = static_cast<std::uint8_t>(tableRows > kStreamedRows)};
    std::unique_ptr<lxw_workbook, lxw_error (*)(lxw_workbook*)> book(
        folder.isValid() ? workbook_new_opt(QFile::encodeName(file.fileName()).constData(), &options) : nullptr,
        workbook_close);
    if (!book) requireWritten(LXW_ERROR_CREATING_TMPFILE);
    fill(book.get());
    requireWritten(workbook_close(book.release()));
    if (!file.open(QIODevice::ReadOnly)) requireWritten(LXW_ERROR_READING_TMPFILE);
    return file.readAll().toStdString();
}

void addTableSheets(lxw_workbook* book, const Table& table, const std::string& title, const RunContext& context) {
    for (Index first = 0; !table.columns().empty() && (first == 0 || first < table.rowCount()); first += kSheetRows)
        addTableSheet(book, table, first, first == 0 ? title : fmt::format("{} {}", title, first / kSheetRows + 1),
                      context);
}

std::string toXlsx(const Table& table, const std::string& title, const RunContext& context) {
    return xlsxBytes(table.rowCount(), [&](lxw_workbook* book) { addTableSheets(book, table, title, context); });
}

}  // namespace tessera
