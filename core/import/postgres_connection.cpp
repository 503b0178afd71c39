#include <libpq-fe.h>

#include <array>
#include <future>
#include <thread>

#include "core/base/platform.h"
#include "core/import/connection.h"
#include "core/import/database_address.h"

namespace tessera {
namespace {

constexpr std::chrono::milliseconds kStopCheckInterval{20};
constexpr std::chrono::milliseconds kCancelPatience{300};

/// The fixed numbers of the types in pg_type.
enum class PgType : std::uint16_t {
    Boolean = 16,
    Bigint = 20,
    Smallint = 21,
    Integer = 23,
    Real = 700,
    Double = 701,
    Money = 790,
    Date = 1082,
    Timestamp = 1114,
    TimestampWithZone = 1184,
    Numeric = 1700,
    Other = 0,
};

using PgHandle = std::unique_ptr<PGconn, decltype(&PQfinish)>;
using PgResult = std::unique_ptr<PGresult, decltype(&PQclear)>;

PgType typeOfField(const PGresult* result, int column) {
    const Oid type = PQftype(result, column);
    return type <= static_cast<Oid>(PgType::Numeric) ? static_cast<PgType>(type) : PgType::Other;
}

bool isPgNumber(PgType type) {
    using enum PgType;
    return type == Bigint || type == Smallint || type == Integer || type == Real || type == Double || type == Numeric;
}

/// The server's own text, so that ids keep every digit and times stay on the session's clock.
std::string_view pgCell(std::string_view text, PgType type) {
    using enum PgType;
    if (text.empty()) return text;
    if (type == Boolean) return text == "t" ? "true" : "false";
    if (!isPgNumber(type) && type != Date && type != Timestamp && type != TimestampWithZone) return text;
    if (text == "NaN" || text.ends_with("nfinity")) return {};
    if (type == Numeric && text.find('.') != std::string_view::npos) {
        // The zeros that pad it to the column's scale.
        text = text.substr(0, text.find_last_not_of('0') + 1);
        if (text.ends_with('.')) text.remove_suffix(1);
    }
    return text;
}

/// For calls of libpq that wait on the network and cannot be interrupted: the caller is free to walk away.
template <class Call>
auto runDetached(Call call) {
    std::packaged_task<std::invoke_result_t<Call>()> task(std::move(call));
    auto result = task.get_future();
    std::thread(std::move(task)).detach();
    return result;
}

/// Empty if there is none.
std::string faultOfAddress(const std::string& address) {
    char* message = nullptr;
    PQconninfoFree(PQconninfoParse(address.c_str(), &message));
    const std::unique_ptr<char, decltype(&PQfreemem)> owner(message, PQfreemem);
    return message ? std::string(trimmed(message)) : "";
}

void requireReadableAddress(const std::string& address) {
    if (faultOfAddress(address).empty()) return;
    // libpq quotes what it cannot read, and among keywords that may be the rest of a password with a space in it.
    const std::string safe = withoutPassword(address);
    const std::string fault = safe == address || address.starts_with("postgresql://") ? faultOfAddress(safe) : "";
    throw InputError(phrase("The database's address cannot be read{}. Write it as postgres://user@host:5432/database.",
                            fault.empty() ? "" : " (" + fault + ")"),
                     "bad-address");
}

PgHandle openPgHandle(const std::string& address, const RunContext& context) {
    requireReadableAddress(address);
    context.checkStop();
    auto opening = runDetached([address] {
        // The address overrides what comes before it.
        const std::array<const char*, 5> keys{"connect_timeout", "fallback_application_name", "dbname",
                                              "client_encoding"};
        const std::array<const char*, 5> values{"10", "tessera", address.c_str(), "UTF8"};
        return PgHandle(PQconnectdbParams(keys.data(), values.data(), 1), PQfinish);
    });
    while (opening.wait_for(kStopCheckInterval) != std::future_status::ready) context.checkStop();
    PgHandle handle = opening.get();
    if (PQstatus(handle.get()) != CONNECTION_OK) throw databaseFailure(PQerrorMessage(handle.get()));
    return handle;
}

class PostgresConnection : public Connection {
public:
    PostgresConnection(const std::string& address, const RunContext& context)
        : context_(context), handle_(openPgHandle(address, context)) {
        PQsetNoticeProcessor(handle_.get(), [](void*, const char*) {}, nullptr);
        // The time zone stays the session's, in which the exported SQL reads times too.
        send("SET DateStyle TO ISO; SET extra_float_digits TO 3");
        while (nextResult()) {
        }
    }

    /// The server would otherwise work on until it has a row to send.
    ~PostgresConnection() override {
        if (PQtransactionStatus(handle_.get()) != PQTRANS_ACTIVE) return;
        try {
            runDetached([cancel = std::shared_ptr<PGcancel>(PQgetCancel(handle_.get()), PQfreeCancel)] {
                std::array<char, 256> ignored{};
                PQcancel(cancel.get(), ignored.data(), ignored.size());
            }).wait_for(kCancelPatience);
        } catch (const std::exception&) {
            // Without a thread to spare, closing the connection has to do.
            handle_.reset();
        }
    }

    std::vector<DatabaseTable> tables() override {
        start(
            "SELECT n.nspname, c.relname, pg_catalog.pg_table_is_visible(c.oid) "
            "FROM pg_catalog.pg_class c JOIN pg_catalog.pg_namespace n ON n.oid = c.relnamespace "
            "WHERE c.relkind IN ('r', 'p', 'v', 'm', 'f') AND n.nspname !~ '^pg_' AND n.nspname <> "
            "'information_schema' "
            "ORDER BY 3 DESC, 1, 2");
        Cells cells;
        while (fetchRow(cells)) cells.endRow(0);
        std::vector<DatabaseTable> found;
        found.reserve(cells.rows.size());
        for (const auto& row : cells.rows)
            found.push_back({std::string(cells.at(row, 0)), std::string(cells.at(row, 1)), cells.at(row, 2) == "true"});
        return found;
    }

    std::vector<DatabaseColumn> columns(const std::string& query) override {
        send(query + " LIMIT 0");
        std::vector<DatabaseColumn> found;
        while (const PgResult result = nextResult()) {
            for (int column = 0; column < PQnfields(result.get()); ++column) {
                const bool money = typeOfField(result.get(), column) == PgType::Money;
                found.push_back({PQfname(result.get(), column), money ? "numeric" : ""});
            }
        }
        return found;
    }

    void start(const std::string& query) override {
        send(query);
        PQsetSingleRowMode(handle_.get());
    }

    bool fetchRow(Cells& cells) override {
        while (const PgResult result = nextResult()) {
            types_.resize(PQnfields(result.get()));
            for (int column = 0; column < countOf(types_); ++column) types_[column] = typeOfField(result.get(), column);
            if (PQntuples(result.get()) == 0) continue;
            for (int column = 0; column < countOf(types_); ++column)
                cells.add(pgCell(PQgetvalue(result.get(), 0, column), types_[column]));
            return true;
        }
        return false;
    }

    bool holdsNumbers(int column) const override { return isPgNumber(types_[column]); }

private:
    void send(const std::string& query) {
        if (PQsendQuery(handle_.get(), query.c_str()) == 0) throw databaseFailure(PQerrorMessage(handle_.get()));
    }

    /// Null after the query's last.
    PgResult nextResult() {
        for (context_.checkStop(); PQisBusy(handle_.get()) != 0; context_.checkStop()) {
            waitForSocket(PQsocket(handle_.get()), kStopCheckInterval);
            if (PQconsumeInput(handle_.get()) == 0) throw databaseFailure(PQerrorMessage(handle_.get()));
        }
        PgResult result(PQgetResult(handle_.get()), PQclear);
        if (result && PQresultStatus(result.get()) == PGRES_FATAL_ERROR) {
            const char* primary = PQresultErrorField(result.get(), PG_DIAG_MESSAGE_PRIMARY);
            throw databaseFailure(primary ? primary : PQresultErrorMessage(result.get()));
        }
        return result;
    }

    RunContext context_;
    PgHandle handle_;
    std::vector<PgType> types_;
};

}  // namespace

std::unique_ptr<Connection> connectToPostgres(const std::string& location, const RunContext& context) {
    return std::make_unique<PostgresConnection>(postgresAddress(location), context);
}

}  // namespace tessera
