#pragma once

#include "core/formula/sql_scope.h"
#include "core/schema/schema.h"

// Replays a schema, on a table here and on one in a database. Nothing is guessed.
namespace tessera {

/// Codes become missing, flags take the study's spelling, and states and currency signs get their columns. Columns of
/// the schema that the table lacks are passed over.
Table conformed(const Table& table, const Schema& schema);

/// Defines the column, and those that conformed() adds for it. Gives the condition that its cell cannot be read, or
/// nothing for text.
std::string conformInSql(const ColumnSchema& column, Query& query, SqlScope& scope, const std::string& header = {});

/// Ids, so that equal ones mean one customer: addresses in lower case, and missing where a cell stands for nobody.
/// Throws InputError for ids that a spreadsheet has rounded.
Column keysOf(const Column& column, const ColumnSchema* schema);
/// The same, and NULL where missing.
std::string keysInSql(const SqlScope::Value& column, const ColumnSchema* schema, Query& query, SqlScope& scope);

}  // namespace tessera
