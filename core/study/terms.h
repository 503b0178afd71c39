#pragma once

#include "core/study/study.h"

// What a study's columns are called, and in what units they stand.
namespace tessera {

/// Sets the study's labels and its currency, from the plan's labels and its recipe.
void settleTerms(Study& study, NameMap planned);
/// A currency or another unit; may be empty.
std::string unitOf(const Study& study, const std::string& column);
/// The column that holds the customers' value: one of theirs, or else kValueColumn. Empty without a value.
std::string valueColumnOf(const Study& study);
/// For the middle of a sentence, such as "net spend".
std::string valueName(const Study& study);
/// The preparation's outcome, under its column's label.
Outcome labelledOutcome(const Study& study, Index place);

/// A formula that may call the table's columns by their labels, and the value by its own, as one that names columns.
std::string inColumnNames(const std::string& formula, const Table& table, const Study& study);
/// The other way, for people to read.
std::string inLabels(const std::string& formula, const Study& study);

}  // namespace tessera
