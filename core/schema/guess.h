#pragma once

#include "core/base/context.h"
#include "core/schema/personal_cells.h"
#include "core/schema/schema.h"
#include "core/table/vocabulary.h"

// Every guess at what a table's columns are. Values speak first, and names second.
namespace tessera {

/// How each column is read: its format, missing codes and states. `missing` in the settings has the last word.
Schema guessReading(const Table& table, const Settings& settings, const RunContext& context);

/// Adds what each column of the conformed table is for; one that the schema lacks joins it as derived. `personal` and
/// `kinds` in the settings have the last word.
Schema guessRoles(const Table& table, Schema schema, const Settings& settings, const RunContext& context);

/// Both, for a table as it was read.
Schema guessSchema(const Table& table, const Settings& settings, const RunContext& context);

/// The guesses with `id`, `columns` and `roles` applied. Throws InputError for a column that is not there.
Schema applyRoles(Schema schema, const Table& table, const Settings& settings);

/// What `kinds` says, or else the guess. Without `fromName`, numbers are numbers.
InputKind kindOfInput(const Column& column, const Settings& settings, bool fromName = true);

/// The codes that were found and the states, for the user to check.
Notices readingNotices(const Table& asRead, const Schema& schema, const Names& columns);

/// For a column of text to be an input unasked.
bool hasTooManyCategories(const Column& column);
bool namedLikeId(std::string_view name);

/// The cells of a column of customers that stand for nobody, such as 0 or "guest": in lower case, and sorted.
/// `orders` numbers each line's order, and may be empty.
Names guessPlaceholders(const Column& customers, const Labels& orders);

/// The columns whose sum is what a customer is worth; mostly one.
Names guessValueColumns(const Table& table, const Names& candidates);

}  // namespace tessera
