#pragma once

#include "core/prepare/preparation.h"

// The steps that a table of customers needs before a preset makes its features.
namespace tessera {

/// Adds the second table's columns by this id, and to the schema.
void joinSecondTable(Fitting& fitting, const std::string& id, const Settings& recipe);

/// The recipe's formulas and filters. With `convertsMoney`, columns of money are first brought to one currency.
void addFormulasAndFilters(Fitting& fitting, const Settings& recipe, bool convertsMoney);

/// Names the id and the value, and sees to it that no customer counts twice: the alternatives of a search become one
/// row, exact copies are left out, and any other repeats are asked about.
void settleCustomers(Fitting& fitting, const Settings& recipe);

/// With only those of its formulas and filters that read nothing but the table's columns and each other.
Settings withFormulasOf(const Table& table, Settings recipe);
/// Adds the recipe's formulas and filters that `done` lacks, and gives the new columns' names.
Names addFormulasBeyond(const Settings& done, Fitting& fitting, Settings recipe);

}  // namespace tessera
