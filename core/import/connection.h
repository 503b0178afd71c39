#pragma once

#include <memory>

#include "core/base/context.h"
#include "core/import/cells.h"

namespace tessera {

struct DatabaseTable {
    /// Empty where the database has none.
    std::string schema;
    std::string name;
    /// A query finds it without its schema.
    bool visible = true;
};

struct DatabaseColumn {
    std::string name;
    /// The SQL type to read it as, where its own is spelt in the server's locale.
    std::string castTo;
};

/// Reads from a database. Every call throws InputError if the database refuses, and Cancelled soon after a stop.
class Connection {
public:
    Connection() = default;
    Connection(const Connection&) = delete;
    Connection& operator=(const Connection&) = delete;
    virtual ~Connection() = default;

    virtual std::vector<DatabaseTable> tables() = 0;
    /// Those of the query's result.
    virtual std::vector<DatabaseColumn> columns(const std::string& query) = 0;
    virtual void start(const std::string& query) = 0;
    /// Adds the next row's cells, with plain numbers and ISO dates, and a blank for what is null or not finite. False
    /// after the last.
    virtual bool fetchRow(Cells& cells) = 0;
    /// Whether the database has given nothing but numbers in this column.
    virtual bool holdsNumbers(int column) const = 0;
};

std::unique_ptr<Connection> connectToPostgres(const std::string& location, const RunContext& context);
std::unique_ptr<Connection> connectToSqlite(const std::string& path, const RunContext& context);

/// For the database's own words.
InputError databaseFailure(std::string_view message);

}  // namespace tessera
