#pragma once

#include "core/query/query.h"
#include "core/table/column_format.h"

// The importer's reading of a cell, in SQL. Each takes what Query::column() gave, whatever type the database stores
// there, and never makes the query fail.
namespace tessera {

/// Trimmed as the importer trims it, and '' where a column of text has no value.
std::string textInSql(Query& query, const std::string& cell);

/// A condition: the textInSql() is that level, in any letter case and however its accents are encoded.
std::string isLevelInSql(Query& query, const std::string& text, std::string_view level);

struct SqlValues {
    /// A number, or days since 1970; NULL where it is missing or unreadable.
    std::string value;
    /// A condition that is never NULL: the cell holds something, which is neither a value nor a word for none.
    std::string unreadable;
    /// What currencyOf() gives.
    std::string currency;
};

/// For a column of numbers or dates, read as `score` reads it with the study's format.
SqlValues valuesInSql(Query& query, const std::string& cell, const ColumnFormat& format);

}  // namespace tessera
