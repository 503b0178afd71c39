#pragma once

#include "core/query/cell_sql.h"

namespace tessera {

/// DateReadings, readDateInDigits(), and the choice between the two orders of dates, in SQL.
SqlValues datesInSql(Query& query, const std::string& cell, const ColumnFormat& format);

}  // namespace tessera
