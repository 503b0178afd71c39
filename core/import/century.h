#pragma once

#include <span>

#include "core/base/types.h"
#include "core/table/vocabulary.h"

namespace tessera {

/// ColumnFormat::lastShortYear, from a column's name and from how many of its cells have each year of two digits.
/// `counts` is empty if none has. Today's date has no say, so a file is read the same in any year.
int chooseLastShortYear(const Words& name, std::span<const Index> counts);

}  // namespace tessera
