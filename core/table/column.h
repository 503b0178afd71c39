#pragma once

#include <memory>
#include <span>

#include "core/base/text.h"
#include "core/base/types.h"

namespace tessera {

/// Dates are days since 1970-01-01, with the time of day as a fraction.
enum class ColumnType : std::uint8_t { Number, Date, Text };

/// A code for each row, or kNoLabel where it is missing. Levels are sorted, so codes don't depend on the rows' order.
struct Categories {
    Labels codes;
    Names levels;
};

/// Immutable, and cheap to copy.
class Column {
public:
    /// kMissing marks a missing value.
    static Column ofNumbers(std::string name, std::vector<double> values, ColumnType type = ColumnType::Number);
    static Column ofCategories(std::string name, Categories categories);

    const std::string& name() const { return name_; }
    ColumnType type() const;
    Index size() const;

    /// Throws InputError, naming the column and the fix, if it holds text or can be read in two ways.
    std::span<const double> numbers() const;
    /// Why the values can be read in two ways, and the setting that decides; empty if they cannot.
    std::string ambiguity() const;
    /// Any column as categories. Numbers and dates are sorted by value and spelt as by text().
    Categories categories() const;

    bool isMissing(Index row) const;
    Index missingCount() const;
    /// A plain number, an ISO date or the text; empty where missing. An id keeps every digit.
    std::string text(Index row) const;
    /// The cell as the file spelt it.
    std::string original(Index row) const;
    /// The rows whose cells did not fit the column's type, and so are missing.
    Rows badRows() const;

    Column renamed(std::string name) const;
    /// The given rows, in that order; a negative one is a missing value.
    Column rows(std::span<const std::int32_t> rows) const;

private:
    struct Data;
    std::string name_;
    std::shared_ptr<const Data> data_;
};

}  // namespace tessera
