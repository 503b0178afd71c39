#pragma once

#include <array>

#include "core/import/cell_value.h"
#include "core/import/cells.h"
#include "core/import/choice_lists.h"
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
    /// Of the numbers that can be read in two ways, those such as 130.990, and those such as $130.990.
    Index barePointed = 0;
    Index moneyPointed = 0;
    /// Bare digits, and those followed by ".0".
    Index digits = 0;
    Index pointZero = 0;
    /// Digits that a number would damage, since they start with a zero or are too many.
    Index fragile = 0;
    /// Decimals with more digits than a number holds, and those of them that have a long whole part too.
    Index overlong = 0;
    Index overlongOnBothSides = 0;
    /// Such as C536379.
    Index codes = 0;
    /// Eight digits that spell a date, such as 20250304.
    Index compactDates = 0;
    /// Five digits that could be a spreadsheet's count of days, from 1954 to 2050.
    Index serialDates = 0;
    /// Digits that could be a Unix time, from 1990 to 2033.
    Index unixTimes = 0;
    /// How many dates have each year of two digits; empty if none has.
    std::vector<Index> shortYears;
    /// Numbers with a multiplier, and those of them that are as likely sizes or codes: 4K, 5M.
    Index multiplied = 0;
    Index likeSizes = 0;
    /// Bare digits beside a currency's code that may mean something else: TOP 10.
    Index likeLabels = 0;
    /// The distinct currencies of the numbers, or "%".
    Names units;
    /// Bare digits that could number a question's choices, and the highest of them.
    Index singleChoices = 0;
    int highestChoice = 0;
    ChoiceLists lists;
    /// Cells without a digit, such as "refused", and up to kTrackedWords of their spellings.
    Index wordCells = 0;
    Names words;
    /// A bit for each number's hash, which tells a measurement from a few levels.
    std::uint64_t numberBits = 0;

    static constexpr std::size_t kTrackedWords = 4;

    void addWord(std::string_view word);
    void addUnit(std::string_view unit);

    Index fit(CellFormat format) const { return fits[static_cast<std::size_t>(format)]; }
    Evidence& operator+=(const Evidence& other);
};

/// A stretch of a column, read in one format.
struct ColumnPiece {
    CellFormat format = CellFormat::Text;
    Evidence evidence;
    std::vector<double> values;
    Rows badRows;
    /// The rows whose year has two digits. They lie between 1950 and 2049 until the column's century is known.
    Rows shortYearRows;
    Labels codes;
    Dictionary levels;
};

ColumnPiece readPiece(const Cells& cells, int column, CellFormat format);

/// The texts of pieces read as text, end to end. Unless `verbatim`, the usual words for "missing" become missing, and
/// accents are composed.
Categories joinTexts(std::span<ColumnPiece> pieces, bool verbatim, bool dropPointZero = false);

}  // namespace tessera
