#include "core/import/workbook.h"

#include <cmath>

namespace tessera {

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
    if (std::cmp_greater(ragged_.bytes(), limits::kUnpackedBytes))
        throw InputError(phrase("The sheet holds more than 2 GB of text."));
}

void Sheet::finish() {
    limits::requireMemory(8 * toReal(ragged_.rows.size()) * width_, phrase("Reading the workbook"));
    for (const auto& row : ragged_.rows) {
        for (int column = firstColumn_; column < width_; ++column) cells.add(ragged_.at(row, column));
        cells.endRow(row.line);
    }
    ragged_ = {};
}

std::string spreadsheetNumber(double value) {
    return value == std::round(value) && std::abs(value) < 1e18 ? fmt::format("{:.0f}", value)
                                                                : fmt::format("{:.15g}", value);
}

}  // namespace tessera
