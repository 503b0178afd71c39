#pragma once

#include <cstdint>

namespace tessera {

enum class CellFormat : std::uint8_t { Text, DecimalPoint, DecimalComma, DayFirst, MonthFirst };

inline bool isDate(CellFormat format) { return format == CellFormat::DayFirst || format == CellFormat::MonthFirst; }

/// How a column's cells are spelt. A study stores it, so that later files and databases are read alike.
struct ColumnFormat {
    CellFormat cells = CellFormat::Text;
    /// The cells, the file or the user told it from its twin. Whole numbers and ISO dates fit both, and tell nothing.
    bool settled = false;
    /// A year of two digits is this one, or one of the 99 before it.
    int lastShortYear = 2049;

    bool operator==(const ColumnFormat&) const = default;
};

}  // namespace tessera
