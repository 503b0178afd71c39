#pragma once

#include "core/sql/scope.h"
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

struct SqlExport {
    /// One SELECT that gives `id` and `segment`, which is NULL for an excluded row.
    std::string select;
    /// The share of the study's rows to which it gives the same answer as the scoring model.
    double agreement = 1;
    Notices notices;
};

SqlExport exportSql(const Study& study, const Settings& settings);

}  // namespace tessera
