#include "core/import/workbook.h"

#include <algorithm>

namespace tessera {
namespace {

void refuseOversizeCells(double bytes) {
    if (bytes > toReal(limits::kUnpackedBytes))
        throw InputError(phrase("The table holds more than 2 GB of text."), "table-too-large");
}

}  // namespace

void Sheet::addRow(const Names& row, std::int32_t line) {
    for (int column = 0; column < countOf(row); ++column) {
        const std::string_view cell = trimmed(row[column]);
        ragged_.add(cell);
        if (cell.empty()) continue;
        ++filled;
        firstColumn_ = std::min(firstColumn_, column);
        width_ = std::max(width_, column + 1);
    }
    ragged_.endRow(line);
    refuseOversizeCells(toReal(ragged_.bytes()));
}

void Sheet::finish(std::vector<CellRange> merged) {
    limits::requireMemory(8 * toReal(ragged_.rows.size()) * width_, phrase("Reading the workbook"));
    for (const auto& row : ragged_.rows) {
        for (int column = firstColumn_; column < width_; ++column) cells.add(ragged_.at(row, column));
        cells.endRow(row.line);
    }
    ragged_ = {};
    if (merged.empty() || filled == 0) return;
    for (CellRange& range : merged) {
        range.left -= firstColumn_;
        range.right -= firstColumn_;
    }
    cells = withMergesFilled(cells, merged);
}

void requireRoomForCells(double bytes) {
    refuseOversizeCells(bytes);
    limits::requireMemory(bytes, phrase("Reading the file"));
}

void refuseDamagedWorkbook() {
    throw InputError(phrase("The file is not a workbook, or it is damaged. Save it again as xlsx or CSV."),
                     "damaged-workbook");
}

void refuseWideSheet() {
    throw InputError(phrase("The sheet has more than {} columns.", grouped(limits::kColumns)), "too-many-columns");
}

}  // namespace tessera
