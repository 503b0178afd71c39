#pragma once

#include "core/query/cell_sql.h"

namespace tessera {

/// NumberParts, and the choice between the two formats of numbers, in SQL.
SqlValues numbersInSql(Query& query, const std::string& cell, const ColumnFormat& format);

}  // namespace tessera
