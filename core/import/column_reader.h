#pragma once

#include <array>

#include "core/import/cell_value.h"
#include "core/import/cells.h"
#include "core/table/column.h"
#include "core/table/dictionary.h"

namespace tessera {

/// What the cells of a column say about its format. Pieces of a file are tallied apart and added up.
struct Evidence {
    /// Cells that hold a value.
    Index filled = 0;
    /// How many of them each CellFormat can read.
    std::array<Index, 5> fits{};
    /// Cells that the two number formats, or the two date formats, read as different values.
    Index twoNumbers = 0;
    Index twoDates = 0;
    std::string twoWayExample;
    /// Bare digits, and those followed by ".0".
    Index digits = 0;
    Index pointZero = 0;
    /// Digits that a number would damage, since they start with a zero or are too many.
    Index fragile = 0;
    /// Such as C536379.
    Index codes = 0;
    /// Eight digits that spell a date, such as 20250304.
    Index compactDates = 0;
    /// Five digits that could be a spreadsheet's count of days, from 1954 to 2050.
    Index serialDates = 0;
    /// Dates with a year of two digits: from 30 to 49, and from 50 to 59.
    Index thirtiesAndForties = 0;
    Index fifties = 0;
    /// Cells without a digit, such as "refused", and up to kTrackedWords of their spellings.
    Index wordCells = 0;
    Names words;
    /// A bit for each number's hash, which tells a measurement from a few levels.
    std::uint64_t numberBits = 0;

    static constexpr std::size_t kTrackedWords = 4;

    void addWord(std::string_view word);

    Index fit(CellFormat format) const { return fits[static_cast<std::size_t>(format)]; }
    Evidence& operator+=(const Evidence& other);
};

/// A stretch of a column, read in one format.
struct ColumnPiece {
    CellFormat format = CellFormat::Text;
    Evidence evidence;
    std::vector<double> values;
    Rows badRows;
    Labels codes;
    Dictionary levels;
};

ColumnPiece readPiece(const Cells& cells, int column, CellFormat format);

/// The texts of pieces read as text, end to end. Unless `verbatim`, the usual words for "missing" become missing.
Categories joinTexts(std::span<ColumnPiece> pieces, bool verbatim, bool dropPointZero = false);

}  // namespace tessera
