#pragma once

#include "core/import/column_reader.h"
#include "core/table/vocabulary.h"

// Whether a column holds numbers, dates or text: from its cells first, and its name second.
namespace tessera {

ColumnType guessType(const std::string& name, const Evidence& evidence);

bool namesMoney(const Words& name);

/// Whether its numbers with a decimal comma could as well be answers with several choices, such as 1,3. That takes more
/// to believe where the file `writesDecimalCommas`.
bool mayListChoices(const Evidence& evidence, bool writesDecimalCommas);

}  // namespace tessera
