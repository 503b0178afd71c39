#pragma once

#include <cstdint>
#include <map>

#include "core/base/text.h"

namespace tessera {

enum class Dialect : std::uint8_t { Postgres, Sqlite, Spark };

/// One SELECT, built from named expressions. Each is computed once, in the first layer that has all it refers to, and
/// is carried along only for as long as it is needed. So a query grows with the number of steps, and not with how often
/// they use each other, and a window function may use another.
class Query {
public:
    /// `table` is NAME or SCHEMA.NAME.
    Query(Dialect dialect, std::string_view table);

    Dialect dialect() const { return dialect_; }
    /// The one for this dialect.
    std::string_view pick(std::string_view postgres, std::string_view sqlite, std::string_view spark) const;
    /// A literal. All text from users must pass through here.
    std::string text(std::string_view words) const;
    static std::string number(double value);
    std::string asText(const std::string& sql) const;
    /// Without spaces, hard spaces, tabs and line breaks at its ends.
    std::string trimmed(const std::string& sql) const;

    /// Stands for the column as it is stored, in the table that was last opened or joined.
    std::string column(std::string_view name);
    /// Stands for the expression. What is never used is left out of the query.
    std::string let(const std::string& sql);

    /// One row from now on for each value of `key` but NULL. Gives what stands for each aggregate; nothing else from
    /// before can be used afterwards.
    Names groupBy(const std::string& key, const Names& aggregates);
    /// Brings in the row of another table whose column, as trimmed text, equals `key`.
    void leftJoin(std::string_view table, std::string_view column, const std::string& key, bool ignoreCase = false);

    /// Pairs of a name and an expression. Throws InputError where the database could not run it.
    std::string select(const std::vector<std::pair<std::string, std::string>>& columns);

private:
    struct Node {
        std::string sql;
        int layer = 0;
    };
    /// A layer that groups or joins.
    struct Turn {
        /// What follows FROM and the layer before.
        std::string clause;
    };

    std::string identifier(std::string_view name) const;
    std::string tableName(std::string_view table) const;
    std::string add(std::string sql, int layer);
    int lastLayer() const;

    Dialect dialect_;
    std::string table_;
    std::vector<Node> nodes_;
    std::map<std::pair<int, std::string>, std::string> known_;
    std::map<int, Turn> turns_;
    /// The layer of the last turn.
    int floor_ = 0;
};

}  // namespace tessera
