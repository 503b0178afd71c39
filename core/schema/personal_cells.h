#pragma once

#include <functional>

#include "core/table/column.h"

// Personal details, known by the cells alone, whatever their column is called.
namespace tessera {

/// The share of a text column's first levels that pass the test; 0 for other columns.
double shareOfLevels(const Column& column, const std::function<bool(const std::string&)>& test);

/// Two to four words that begin with capitals.
bool isShapedLikeName(const std::string& cell);

bool holdsEmailAddresses(const Column& column);
bool holdsPhonesOrStreets(const Column& column);
bool holdsPeoplesNames(const Column& column);

}  // namespace tessera
