#pragma once

#include "core/study/study.h"

namespace tessera {

inline const Param kSqlDialect{.key = "dialect",
                               .label = "Database",
                               .help = "The kind of SQL to write.",
                               .kind = ParamKind::Choice,
                               .fallback = "postgres",
                               .choices = {{"postgres", "PostgreSQL"}, {"sqlite", "SQLite"}, {"spark", "Spark SQL"}}};
inline const Param kSqlTable{
    .key = "table", .label = "Table", .help = "The table to score, as NAME or SCHEMA.NAME.", .fallback = "customers"};
inline const Param kSqlSecondTable{.key = "join.table",
                                   .label = "Second table",
                                   .help = "The database's name for the study's second table.",
                                   .unsetLabel = "Its columns are in the first"};

struct SqlExport {
    /// One SELECT that gives `id` and `segment`, which is NULL for an excluded row.
    std::string select;
    Notices notices;
};

/// Throws InputError where the database could not run the query.
SqlExport exportSql(const Study& study, const Settings& settings);

}  // namespace tessera
