#pragma once

#include <variant>

#include "core/base/random.h"
#include "core/prepare/passage.h"

// The steps of a preparation. Each is plain data that can apply itself, write the same as SQL, and name the columns
// that it reads. Columns whose names stand in (brackets) are the steps' own, and are gone at the end.
namespace tessera {

/// Adds a column, or replaces the one of that name.
struct Derive {
    std::string name;
    std::string formula;

    void apply(Passage& rows) const;
    void write(SqlPassage& rows) const;
    Names reads(const Names& later) const;
    bool operator==(const Derive&) const = default;
};

/// Leaves out the rows for which the formula is not true.
struct Filter {
    std::string reason;
    std::string formula;
    /// Where it would leave out a larger share of the rows, the user is asked.
    double tolerated = 1;

    void apply(Passage& rows) const;
    void write(SqlPassage& rows) const;
    Names reads(const Names& later) const;
    bool operator==(const Filter&) const = default;
};

/// Leaves out the rows that repeat an earlier one. A row that lacks the key's first column repeats none.
struct Dedupe {
    std::string reason;
    /// The first is an id.
    Names key;
    /// All other columns must be equal too.
    bool wholeRow = false;

    void apply(Passage& rows) const;
    void write(SqlPassage& rows) const;
    Names reads(const Names& later) const;
    bool operator==(const Dedupe&) const = default;
};

/// Gives each row a figure of all the rows that share its key.
struct Spread {
    enum class How : std::uint8_t {
        FillBlanks,  ///< A blank cell takes the value that another row has.
        Sum          ///< Over the rows that are still in.
    };

    std::string name;
    std::string column;
    How how = How::FillBlanks;
    /// A row that lacks the first keeps its own value.
    Names key;

    void apply(Passage& rows) const;
    void write(SqlPassage& rows) const;
    Names reads(const Names& later) const;
    bool operator==(const Spread&) const = default;
};

/// Turns a column of ids into the key that Aggregate groups by, and leaves out the rows that belong to nobody.
struct Identify {
    std::string reason;
    std::string column;

    void apply(Passage& rows) const;
    void write(SqlPassage& rows) const;
    Names reads(const Names& later) const;
    bool operator==(const Identify&) const = default;
};

/// Finds the as-of date, leaves out the lines beyond the period, and gives the others their age in days.
struct Period {
    std::string date;
    /// The period has this many days; 0 for all that there are.
    double days = 0;
    /// The study's Coverage::bulkDays. A later file that falls well short of it is asked about.
    double bulkDays = 0;
    /// Earlier lines still have an age, so that a customer who has lapsed is known as such.
    bool agesEarlierLines = true;
    /// Unless the as-of date is given, it lies this many days before the last line, so that what follows is known.
    double heldBack = 0;

    void apply(Passage& rows) const;
    void write(SqlPassage& rows) const;
    Names reads(const Names& later) const;
    bool operator==(const Period&) const = default;
};

/// One column of an Aggregate.
struct Measure {
    enum class How : std::uint8_t {
        Sum,
        Mean,
        Least,  ///< Also over rows that were left out, as far as they have a value.
        Most,   ///< Likewise.
        Later,  ///< The sum over the lines that lie after the as-of date.
        Count,  ///< Distinct ids; a row without one counts by itself.
        Shared  ///< The value that the rows have in common; failing that, the last in order.
    };

    std::string name;
    How how = How::Sum;
    /// May be empty for a Count.
    std::string column;
    /// A column that is true on the rows that count; empty for all.
    std::string where;
    /// If it is not empty, `where` is a column of text, and the rows with this level count.
    std::string level;
    /// Only lines of under this age count; for How::Later, only those up to this many days ahead.
    double days = kInfinity;

    bool operator==(const Measure&) const = default;
};

/// One row for each key that Identify made.
struct Aggregate {
    std::string id;
    std::vector<Measure> measures;
    /// What the rows are before and after, in the plural.
    std::string lineUnit;
    std::string unit;
    /// The column that the ledger of lines adds up; may be empty.
    std::string value;
    /// A group in which no row has a value in this column is left out; if it is empty, one in which no row is still in.
    std::string presence;
    /// The reason for that; if it is empty, the last for which one of its rows was left out.
    std::string absence;

    void apply(Passage& rows) const;
    void write(SqlPassage& rows) const;
    Names reads(const Names& later) const;
    bool operator==(const Aggregate&) const = default;
};

/// Adds the second table's columns by id.
struct Join {
    std::string id;
    std::string secondId;
    /// Each column's name in the study, and in the second table.
    NameMap columns;
    /// Of the second table that the study was made from.
    Seed fingerprint = 0;

    /// Those of the second table's columns that have no other name yet, under their names in the study.
    Table added(const Table& first, const Table& second) const;
    void apply(Passage& rows) const;
    void write(SqlPassage& rows) const;
    Names reads(const Names& later) const;
    bool operator==(const Join&) const = default;
};

using Step = std::variant<Derive, Filter, Dedupe, Spread, Identify, Period, Aggregate, Join>;

// The columns that Identify and Period add.
inline const std::string kKeyColumn = "(key)";
inline const std::string kAgeColumn = "(age)";
/// Days after the as-of date, for a line that nothing but that leaves out.
inline const std::string kAheadColumn = "(ahead)";

}  // namespace tessera
