#pragma once

#include <functional>
#include <memory>
#include <span>

#include "core/base/error.h"
#include "core/base/types.h"
#include "core/table/column_format.h"

namespace tessera {

/// Dates are days since 1970-01-01, with the time of day as a fraction.
enum class ColumnType : std::uint8_t { Number, Date, Text };

/// A code for each row, or kNoLabel where it is missing.
struct Categories {
    Labels codes;
    Names levels;
};

/// What a file's cells said beyond their values.
struct Spelling {
    /// Reads the cells again, as text.
    std::function<Categories()> originals;
    /// The rows whose cells did not fit the column's type, and so are missing.
    Rows badRows;
    /// Why the values can be read in two ways; empty if they cannot.
    std::string ambiguity;
    /// Every cell is bare digits, so that the value gives the text back.
    bool digitsOnly = false;
    ColumnFormat format;
    /// The distinct currency signs or codes that its numbers bear, as currencyOf() spells them, or "%".
    Names units;
    /// What the file says of the column beside its name: a survey's question, or an SPSS label.
    std::string label;
    /// Values that the file declares to be missing, and which were read as such.
    std::vector<double> missingCodes;
};

/// Immutable, and cheap to copy.
class Column {
public:
    Column() = default;
    /// kMissing marks a missing value.
    static Column ofNumbers(std::string name, std::vector<double> values, ColumnType type = ColumnType::Number,
                            Spelling spelling = {});
    static Column ofCategories(std::string name, Categories categories, Spelling spelling = {});
    /// An empty text is a missing value.
    static Column ofTexts(std::string name, const Names& texts);

    const std::string& name() const { return name_; }
    ColumnType type() const;
    Index size() const;
    const Spelling& spelling() const;

    /// Numbers or dates that can be read in only one way.
    bool holdsValues() const { return type() != ColumnType::Text && spelling().ambiguity.empty(); }
    /// Throws InputError, naming the column and the fix, if it holds text or can be read in two ways.
    std::span<const double> numbers() const;
    /// What to ask about a column that can be read in two ways.
    InputError question() const;
    /// Any column as categories; numbers and dates are spelt as by text(). The levels are in no particular order.
    const Categories& categories() const;
    /// The same codes, numbered by first appearance. It spells no levels, of which order numbers would have millions.
    Labels groups() const;

    bool isMissing(Index row) const;
    Index missingCount() const;
    /// A plain number, an ISO date or the text; empty where missing. An ambiguous cell keeps its own spelling.
    std::string text(Index row) const;
    void appendText(Index row, std::string& out) const;
    /// The cell as the file spelt it.
    std::string original(Index row) const;
    /// All the cells so. It reads them again, which is slow the first time.
    const Categories& originals() const;
    /// As identifiers, whose text() is the file's to the digit; only a column-wide ".0" is dropped.
    Column asIds() const;

    /// Texts that differ only in letter case take the commonest of their spellings, unless they are too many to be
    /// categories.
    Column inOneSpelling() const;
    Column renamed(std::string name) const;
    /// The given rows, in that order; a negative one is a missing value.
    Column rows(std::span<const std::int32_t> rows) const;

private:
    struct Data;

    std::string name_;
    std::shared_ptr<const Data> data_;
};

}  // namespace tessera
