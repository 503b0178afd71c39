#pragma once

#include "core/table/column.h"

namespace tessera {

/// Columns of equal length. Immutable, and cheap to copy.
class Table {
public:
    Table() = default;
    explicit Table(std::vector<Column> columns);

    Index rowCount() const { return columns_.empty() ? 0 : columns_.front().size(); }
    const std::vector<Column>& columns() const { return columns_; }
    Names names() const;

    /// An exact match, or else one that ignores case; null if there is none.
    const Column* find(std::string_view name) const;
    /// Throws InputError, naming the column and those that there are.
    const Column& at(std::string_view name) const;

    /// The named columns, in that order.
    Table select(const Names& names) const;
    /// Divides a list of columns at its commas, except for those within a column's name.
    Names namesIn(std::string_view list) const;
    /// Adds the column, or replaces the one of that name.
    Table with(Column column) const;
    Table rows(std::span<const std::int32_t> rows) const;

private:
    std::vector<Column> columns_;
};

}  // namespace tessera
