#include "core/import/database.h"

#include <QString>

#include "core/import/connection.h"
#include "core/import/import_params.h"
#include "core/import/source.h"

namespace tessera {
namespace {

constexpr std::size_t kFetchBytes = 200'000;
constexpr int kFetchRows = 20'000;
constexpr int kTableListLength = 400;
/// Steps of the golden ratio spread evenly over numbered rows, and give the same sample each time.
constexpr std::string_view kEvenOrder = "tessera_place * 2654435761 % 4294967296";

std::string sqlName(std::string_view name) { return "\"" + replaced(name, "\"", "\"\"") + "\""; }

std::string fullName(const DatabaseTable& table) {
    return table.schema.empty() ? table.name : table.schema + "." + table.name;
}
std::string shortName(const DatabaseTable& table) { return table.visible ? table.name : fullName(table); }
std::string sqlName(const DatabaseTable& table) {
    return (table.schema.empty() ? "" : sqlName(table.schema) + ".") + sqlName(table.name);
}

/// By its name as listed, with its schema or in quotes; or else in another letter case, if that leaves no doubt.
const DatabaseTable* findTable(const std::vector<DatabaseTable>& tables, const std::string& asked) {
    if (asked.empty()) return tables.size() == 1 ? tables.data() : nullptr;
    const std::string bare = replaced(asked, "\"", "");
    for (const std::string& name : {asked, bare}) {
        for (const auto spelling : {shortName, fullName}) {
            if (const auto found = std::ranges::find(tables, name, spelling); found != tables.end()) return &*found;
        }
    }
    const auto isAlike = [lower = lowerCase(bare)](const DatabaseTable& table) {
        return lowerCase(shortName(table)) == lower || lowerCase(fullName(table)) == lower;
    };
    return std::ranges::count_if(tables, isAlike) == 1 ? &*std::ranges::find_if(tables, isAlike) : nullptr;
}

std::string selectList(const std::vector<DatabaseColumn>& columns) {
    Names list;
    for (const auto& [name, castTo] : columns)
        list.push_back(castTo.empty() ? sqlName(name) : fmt::format("CAST({} AS {})", sqlName(name), castTo));
    return join(list);
}

std::string sampleOfRows(const std::string& table, int rows) {
    return fmt::format("(SELECT *, ROW_NUMBER() OVER () AS tessera_place FROM {}) AS numbered ORDER BY {} LIMIT {}",
                       table, kEvenOrder, rows);
}

/// The same share of the groups as `rows` is of their rows, so that large groups are as likely as small ones.
std::string sampleOfGroups(const std::string& table, const std::string& column, int rows) {
    // Spellings that may prove to be one customer, as e-mail addresses do, go together.
    const std::string key = fmt::format("lower(trim(CAST({} AS text)))", sqlName(column));
    return fmt::format(
        "{0} WHERE {1} IN (SELECT tessera_key FROM ("
        "SELECT tessera_key, ROW_NUMBER() OVER (ORDER BY {2}) AS turn, COUNT(*) OVER () AS group_count, "
        "SUM(row_count) OVER () AS all_rows FROM ("
        "SELECT tessera_key, COUNT(*) AS row_count, ROW_NUMBER() OVER (ORDER BY tessera_key) AS tessera_place "
        "FROM (SELECT {1} AS tessera_key FROM {0}) AS keyed WHERE tessera_key <> '' GROUP BY tessera_key"
        ") AS numbered) AS drawn WHERE (turn - 1) * all_rows < {3} * group_count)",
        table, key, kEvenOrder, rows);
}

class DatabaseSource : public Source {
public:
    DatabaseSource(std::unique_ptr<Connection> connection, const Settings& settings, const std::string& sampleBy)
        : connection_(std::move(connection)) {
        const auto tables = connection_->tables();
        for (const DatabaseTable& table : tables) sheets.push_back(shortName(table));
        if (tables.empty()) throw InputError(phrase("The database has no tables."), "no-tables");
        const DatabaseTable* table = findTable(tables, settings.text(kImportSheet));
        if (!table) {
            throw InputError(
                phrase("Name one of the database's tables: {}.", shortened(join(sheets), kTableListLength)),
                "which-table", {{phrase("Choose the table"), kImportSheet.key, ""}});
        }
        resolved = settings;
        resolved.set(kImportSheet, shortName(*table))
            .set(kImportFirstLine, 1.0)
            .parse(kImportHeader, "yes")
            .set(kImportKeepFooter, true);
        columns_ = connection_->columns("SELECT * FROM " + sqlName(*table));
        connection_->start(fmt::format("SELECT {} FROM {}", selectList(columns_),
                                       rowsToRead(sqlName(*table), settings.integer(kImportSample), sampleBy)));
    }

    Chunk next() override {
        const auto cells = std::make_shared<Cells>();
        if (std::exchange(first_, false)) {
            for (const DatabaseColumn& column : columns_) cells->add(column.name);
            cells->endRow(cells->lineCount++);
        }
        bool more = true;
        while (cells->bytes() < kFetchBytes && cells->lineCount < kFetchRows && (more = connection_->fetchRow(*cells)))
            cells->endRow(cells->lineCount++);
        for (int column = 0; column < countOf(columns_); ++column) {
            if (connection_->holdsNumbers(column)) cells->numberColumns.push_back(column);
        }
        return {.separator = "comma", .cells = cells, .last = !more};
    }

    double shareRead() const override { return 0; }

private:
    std::string rowsToRead(const std::string& table, int sample, const std::string& sampleBy) {
        if (sample == 0) return table;
        if (sampleBy.empty()) return sampleOfRows(table, sample);
        auto column = std::ranges::find(columns_, sampleBy, &DatabaseColumn::name);
        if (column == columns_.end()) {
            column = std::ranges::find(columns_, lowerCase(sampleBy),
                                       [](const auto& c) { return lowerCase(trimmed(c.name)); });
        }
        if (column == columns_.end()) {
            throw InputError(
                phrase("The database cannot draw a sample by \"{}\", which is not one of the table's columns.",
                       sampleBy),
                "no-sample-column", {{phrase("Read all rows"), kImportSample.key, "0"}});
        }
        // A table that is no larger than the sample is read whole, with the rows that belong to no group.
        return hasMoreRows(table, sample) ? sampleOfGroups(table, column->name, sample) : table;
    }

    bool hasMoreRows(const std::string& table, int rows) {
        connection_->start(fmt::format("SELECT 1 FROM {} LIMIT 1 OFFSET {}", table, rows));
        Cells found;
        while (connection_->fetchRow(found)) found.endRow(0);
        return !found.rows.empty();
    }

    std::unique_ptr<Connection> connection_;
    std::vector<DatabaseColumn> columns_;
    bool first_ = true;
};

}  // namespace

InputError databaseFailure(std::string_view message) {
    const std::string line = QString::fromUtf8(QByteArrayView(message)).simplified().toStdString();
    return InputError(phrase("The database cannot be read: {}", withoutPassword(line)), "database-failed");
}

std::unique_ptr<Source> openDatabase(const std::string& location, const Settings& settings,
                                     const ImportOptions& options, const RunContext& context) {
    const auto connect = isDatabaseUrl(location) ? connectToPostgres : connectToSqlite;
    return std::make_unique<DatabaseSource>(connect(location, context), settings, options.sampleBy);
}

}  // namespace tessera
