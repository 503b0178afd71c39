#include "core/import/database.h"

#include <QDateTime>
#include <QSqlDatabase>
#include <QSqlError>
#include <QSqlQuery>
#include <QSqlRecord>
#include <QUrl>
#include <QUrlQuery>
#include <QUuid>

#include "core/import/import_params.h"
#include "core/import/source.h"

namespace tessera {
namespace {

std::string cellOf(const QVariant& value) {
    if (value.isNull()) return {};
    if (value.typeId() == QMetaType::QDateTime) return value.toDateTime().toString("yyyy-MM-dd HH:mm:ss").toStdString();
    const double number = value.typeId() == QMetaType::Double ? value.toDouble() : kMissing;
    return std::abs(number) < 1e15 ? fmt::format("{}", number) : value.toString().trimmed().toStdString();
}

/// Closes and forgets its connection when it goes.
class Connection {
public:
    explicit Connection(const std::string& location) : name_(QUuid::createUuid().toString()) {
        database = QSqlDatabase::addDatabase(isDatabaseUrl(location) ? "QPSQL" : "QSQLITE", name_);
        const QUrl url(QString::fromStdString(location));
        if (!isDatabaseUrl(location)) {
            database.setDatabaseName(QString::fromStdString(location));
            database.setConnectOptions("QSQLITE_OPEN_READONLY");
            return;
        }
        database.setHostName(url.host());
        database.setPort(url.port());
        database.setUserName(url.userName());
        database.setPassword(url.password());
        database.setDatabaseName(url.path().mid(1));
        database.setConnectOptions("connect_timeout=10;" + url.query(QUrl::FullyDecoded).replace('&', ';'));
    }
    Connection(const Connection&) = delete;
    Connection& operator=(const Connection&) = delete;
    ~Connection() {
        database = {};
        QSqlDatabase::removeDatabase(name_);
    }

    QSqlDatabase database;

private:
    QString name_;
};

class DatabaseSource : public Source {
public:
    DatabaseSource(const std::string& location, const Settings& settings, RunContext context)
        : connection_(location), context_(std::move(context)) {
        QSqlDatabase& database = connection_.database;
        if (!database.open()) fail(database.lastError());
        for (const QString& table : database.tables(QSql::Tables) + database.tables(QSql::Views))
            sheets.push_back(table.toStdString());
        std::string table = settings.text(kImportSheet);
        if (table.empty() && sheets.size() == 1) table = sheets[0];
        if (std::ranges::count(sheets, table) == 0)
            throw InputError(
                phrase("Name one of the database's tables with --table: {}.", shortened(join(sheets), 400)));
        resolved = settings;
        resolved.set(kImportSheet, table)
            .set(kImportFirstLine, 1.0)
            .parse(kImportHeader, "yes")
            .set(kImportKeepFooter, true);

        // The name is one that the database listed; only PostgreSQL puts a schema before it.
        std::string quoted = "\"" + replaced(table, "\"", "\"\"") + "\"";
        if (const std::size_t dot = quoted.find('.'); dot != std::string::npos && isDatabaseUrl(location))
            quoted.replace(dot, 1, "\".\"");
        std::string sql = "SELECT * FROM " + quoted;
        if (const int sample = settings.integer(kImportSample); sample > 0) {
            // Steps of the golden ratio spread evenly over the table, and give the same sample each time.
            sql = fmt::format(
                "SELECT * FROM (SELECT *, ROW_NUMBER() OVER () AS tessera_row FROM {}) AS numbered ORDER BY "
                "tessera_row * 2654435761 % 4294967296 LIMIT {}",
                quoted, sample);
        }
        query_.emplace(database);
        query_->setForwardOnly(true);
        if (!query_->exec(QString::fromStdString(sql))) fail(query_->lastError());
        width_ = query_->record().count() - (settings.integer(kImportSample) > 0 ? 1 : 0);
    }

    Chunk next() override {
        const auto cells = std::make_shared<Cells>();
        if (std::exchange(first_, false)) {
            for (int column = 0; column < width_; ++column)
                cells->add(query_->record().fieldName(column).toStdString());
            cells->endRow(cells->lineCount++);
        }
        bool more = true;
        while (cells->bytes() < 200'000 && cells->lineCount < 20'000 && (more = query_->next())) {
            context_.checkStop();
            for (int column = 0; column < width_; ++column) cells->add(cellOf(query_->value(column)));
            cells->endRow(cells->lineCount++);
        }
        if (query_->lastError().isValid()) fail(query_->lastError());
        return {.separator = "comma", .cells = cells, .last = !more};
    }

    double shareRead() const override { return 0; }

private:
    [[noreturn]] static void fail(const QSqlError& error) {
        throw InputError(phrase("The database cannot be read: {}", error.text().simplified().toStdString()));
    }

    Connection connection_;
    RunContext context_;
    std::optional<QSqlQuery> query_;
    int width_ = 0;
    bool first_ = true;
};

}  // namespace

bool isDatabaseUrl(const std::string& location) {
    return location.starts_with("postgres://") || location.starts_with("postgresql://");
}

std::string withoutPassword(const std::string& location) {
    if (!isDatabaseUrl(location)) return location;
    QUrl url(QString::fromStdString(location));
    QUrlQuery options(url);
    options.removeAllQueryItems("password");
    url.setQuery(options);
    return url.toString(QUrl::RemovePassword).toStdString();
}

std::unique_ptr<Source> openDatabase(const std::string& location, const Settings& settings,
                                     const ImportOptions& /*options*/, const RunContext& context) {
    if (withoutPassword(location).empty())
        throw InputError(
            phrase("The database's address cannot be read. Write it as postgres://user@host:5432/database."));
    return std::make_unique<DatabaseSource>(location, settings, context);
}

}  // namespace tessera
