#include <freexl.h>

#include <memory>

#include "core/import/workbook.h"

namespace tessera {
namespace {

std::string xlsCell(const void* book, unsigned row, unsigned short column) {
    FreeXL_CellValue cell{};
    if (freexl_get_cell_value(book, row, column, &cell) != FREEXL_OK || cell.type == FREEXL_CELL_NULL) return {};
    if (cell.type == FREEXL_CELL_INT) return std::to_string(cell.value.int_value);
    if (cell.type == FREEXL_CELL_DOUBLE) return spreadsheetNumber(cell.value.double_value);
    return cell.value.text_value ? cell.value.text_value : "";
}

}  // namespace

std::vector<Sheet> readXls(const std::string& path, const RunContext& context) {
    const void* book = nullptr;
    const int status = freexl_open(path.c_str(), &book);
    const std::unique_ptr<const void, int (*)(const void*)> closer(book, freexl_close);
    unsigned count = 0;
    unsigned protection = 0;
    if (status != FREEXL_OK || freexl_get_info(book, FREEXL_BIFF_SHEET_COUNT, &count) != FREEXL_OK ||
        freexl_get_info(book, FREEXL_BIFF_PASSWORD, &protection) != FREEXL_OK || protection == FREEXL_BIFF_OBFUSCATED) {
        throw InputError(
            phrase("The workbook is damaged or has a password. Save it again as xlsx or CSV, without one."));
    }
    std::vector<Sheet> sheets(count);
    for (unsigned short index = 0; index < sheets.size(); ++index) {  // NOLINT(bugprone-too-small-loop-variable)
        const char* name = nullptr;
        unsigned rows = 0;
        unsigned short columns = 0;
        freexl_get_worksheet_name(book, index, &name);
        freexl_select_active_worksheet(book, index);
        freexl_worksheet_dimensions(book, &rows, &columns);
        sheets[index].name = name ? name : "";
        Names cells(columns);
        for (unsigned row = 0; row < rows; ++row) {
            context.checkStop();
            for (unsigned short column = 0; column < columns; ++column) cells[column] = xlsCell(book, row, column);
            sheets[index].addRow(cells, toInt(row));
        }
        sheets[index].finish();
    }
    return sheets;
}

}  // namespace tessera
