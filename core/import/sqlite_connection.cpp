#include <sqlite3.h>

#include <QString>
#include <cmath>

#include "core/import/connection.h"

namespace tessera {
namespace {

constexpr int kStepsBetweenStopChecks = 10'000;
/// While another program writes to the file.
constexpr int kBusyNapMs = 20;
constexpr int kBusyNaps = 250;

class SqliteConnection : public Connection {
public:
    SqliteConnection(const std::string& path, RunContext context) : context_(std::move(context)) {
        sqlite3* handle = nullptr;
        const int status = sqlite3_open_v2(path.c_str(), &handle, SQLITE_OPEN_READONLY, nullptr);
        database_.reset(handle);
        if (status != SQLITE_OK) fail();
        sqlite3_progress_handler(handle, kStepsBetweenStopChecks, isStopped, &context_);
        sqlite3_busy_handler(handle, keepsWaiting, &context_);
    }

    std::vector<DatabaseTable> tables() override {
        start(R"(SELECT name FROM sqlite_master WHERE type IN ('table', 'view') AND name NOT GLOB 'sqlite_*')");
        std::vector<DatabaseTable> found;
        while (step()) found.push_back({.name = text(0)});
        return found;
    }

    std::vector<DatabaseColumn> columns(const std::string& query) override {
        start(query);
        std::vector<DatabaseColumn> found(hasText_.size());
        for (int column = 0; column < countOf(found); ++column)
            found[column].name = sqlite3_column_name(query_.get(), column);
        return found;
    }

    void start(const std::string& query) override {
        query_.reset();
        sqlite3_stmt* statement = nullptr;
        if (sqlite3_prepare_v2(database_.get(), query.c_str(), -1, &statement, nullptr) != SQLITE_OK) fail();
        query_.reset(statement);
        hasText_.assign(sqlite3_column_count(statement), false);
        hasNumbers_ = hasText_;
    }

    bool fetchRow(Cells& cells) override {
        if (!step()) return false;
        for (int column = 0; column < countOf(hasText_); ++column) {
            const int type = sqlite3_column_type(query_.get(), column);
            const std::string cell = type == SQLITE_FLOAT ? real(column) : text(column);
            if (!cell.empty()) (type == SQLITE_FLOAT || type == SQLITE_INTEGER ? hasNumbers_ : hasText_)[column] = true;
            cells.add(cell);
        }
        return true;
    }

    /// SQLite types each value, and not the column.
    bool holdsNumbers(int column) const override { return hasNumbers_[column] && !hasText_[column]; }

private:
    static int isStopped(void* context) { return static_cast<RunContext*>(context)->stop.stop_requested() ? 1 : 0; }

    static int keepsWaiting(void* context, int naps) {
        sqlite3_sleep(kBusyNapMs);
        return naps < kBusyNaps && isStopped(context) == 0 ? 1 : 0;
    }

    bool step() {
        context_.checkStop();
        const int status = sqlite3_step(query_.get());
        if (status != SQLITE_ROW && status != SQLITE_DONE) fail();
        return status == SQLITE_ROW;
    }

    /// SQLite's own text would keep only 15 digits.
    std::string real(int column) const {
        const double value = sqlite3_column_double(query_.get(), column);
        return std::isfinite(value) ? fmt::format("{}", value) : "";
    }

    std::string text(int column) const {
        const unsigned char* bytes = sqlite3_column_text(query_.get(), column);
        const QByteArrayView cell(bytes, sqlite3_column_bytes(query_.get(), column));
        return cell.isValidUtf8() ? std::string(cell.begin(), cell.end()) : QString::fromUtf8(cell).toStdString();
    }

    [[noreturn]] void fail() const {
        context_.checkStop();
        throw databaseFailure(sqlite3_errmsg(database_.get()));
    }

    RunContext context_;
    std::unique_ptr<sqlite3, decltype(&sqlite3_close)> database_{nullptr, sqlite3_close};
    std::unique_ptr<sqlite3_stmt, decltype(&sqlite3_finalize)> query_{nullptr, sqlite3_finalize};
    std::vector<bool> hasNumbers_;
    std::vector<bool> hasText_;
};

}  // namespace

std::unique_ptr<Connection> connectToSqlite(const std::string& path, const RunContext& context) {
    return std::make_unique<SqliteConnection>(path, context);
}

}  // namespace tessera
