#pragma once

#include "core/table/table.h"
#include "core/table/vocabulary.h"

namespace tessera {

/// Its name says that it was converted, or names its currency.
bool isInOneCurrency(const Words& amount);

/// The column that gives the amount's currency on each row; null if there is none.
const Column* currencyColumnFor(const Table& table, const std::string& amount);

/// Whether a currency that the user typed, such as USD, is the one that a file spells as `level`, such as $.
bool isSameCurrency(const std::string& typed, const std::string& level);

}  // namespace tessera
