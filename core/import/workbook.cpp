#include "core/import/workbook.h"

#include <algorithm>
#include <utility>

namespace tessera {
namespace {

void refuseOversizeCells(double bytes) {
    if (bytes > toReal(limits::kUnpackedBytes))
        throw InputError(phrase("The table holds more than 2 GB of text."), "table-too-large");
}

}  // namespace

void Sheet::addCell(std::string_view text) {
    const std::string_view cell = trimmed(text);
    cells.add(cell);
    ++column_;
    if (cell.empty()) return;
    ++filled;
    firstColumn_ = std::min(firstColumn_, column_ - 1);
    width_ = std::max(width_, column_);
}

void Sheet::endRow(std::int32_t line) {
    cells.endRow(line);
    column_ = 0;
    refuseOversizeCells(toReal(cells.bytes()));
}

void Sheet::finish(std::vector<CellRange> merged) {
    if (firstColumn_ > 0 ||
        std::ranges::any_of(cells.rows, [&](const Cells::Row& row) { return row.width != width_; })) {
        limits::requireMemory(8 * toReal(cells.rows.size()) * width_, phrase("Reading the workbook"));
        const Cells ragged = std::exchange(cells, {});
        cells.reserve(ragged.bytes() + ragged.rows.size() * width_);
        for (const auto& row : ragged.rows) {
            for (int column = firstColumn_; column < width_; ++column) cells.add(ragged.at(row, column));
            cells.endRow(row.line);
        }
    }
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

}  // namespace tessera
