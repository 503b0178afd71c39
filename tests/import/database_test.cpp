#include "core/import/database.h"

#include <QSqlDatabase>
#include <QSqlError>
#include <QSqlQuery>
#include <QUrl>
#include <QUuid>
#include <map>
#include <thread>

#include "core/import/import.h"
#include "core/import/import_params.h"
#include "tests/import/held_port.h"
#include "tests/support/files.h"
#include "tests/support/suite.h"

namespace tessera {

#define SKIP_WITHOUT_POSTGRES() \
    if (address_.empty()) QSKIP("There is no PostgreSQL server; scripts/test starts one.")

/// PostgreSQL's part runs in a database of its own, on the server that TESSERA_TEST_POSTGRES names.
class DatabaseTest : public QObject {
    Q_OBJECT

    test::Scratch scratch_;
    const QUrl server_{qEnvironmentVariable("TESSERA_TEST_POSTGRES")};
    const QString name_ = "reading_" + QUuid::createUuid().toString(QUuid::Id128);
    std::string address_;
    std::string sqlite_ = scratch_.path("shop.db");

    void connectAs(const QString& connection, const QString& database) const {
        QSqlDatabase opened = QSqlDatabase::addDatabase("QPSQL", connection);
        opened.setHostName(server_.host());
        opened.setPort(server_.port());
        opened.setUserName(server_.userName());
        opened.setPassword(server_.password());
        opened.setDatabaseName(database);
    }

    static QVariant execute(const QString& connection, const QString& sql) {
        QSqlQuery query(QSqlDatabase::database(connection));
        if (!query.exec(sql)) QTest::qFail(qPrintable(query.lastError().text()), __FILE__, __LINE__);
        return query.next() ? query.value(0) : QVariant();
    }

    static Table read(const std::string& address, const std::string& table, int sample = 0,
                      const ImportOptions& options = {}) {
        return importFile(address, Settings().set(kImportSheet, table).set(kImportSample, toReal(sample)), {}, options)
            .table;
    }

    static Names texts(const Column& column) {
        Names all;
        for (Index row = 0; row < column.size(); ++row) all.push_back(column.text(row));
        return all;
    }

    static void samplesWholeCustomers(const std::string& address) {
        const auto linesOf = [](const Table& table) {
            std::map<std::string, int> lines;
            for (const std::string& id : texts(table.at("customer_id"))) ++lines[lowerCase(id)];
            return lines;
        };
        const auto all = linesOf(read(address, "order_lines"));
        const ImportOptions byCustomer{.sampleBy = "Customer_ID"};
        const Table sample = read(address, "order_lines", 2000, byCustomer);
        COMPARE_NEAR(sample.rowCount(), 2000, 200);
        for (const auto& [id, lines] : linesOf(sample)) QCOMPARE(lines, all.at(id));
        QVERIFY(linesOf(sample) == linesOf(read(address, "order_lines", 2000, byCustomer)));
        QCOMPARE(read(address, "order_lines", 2000).rowCount(), 2000);
        QVERIFY(linesOf(read(address, "order_lines", 50'000, byCustomer)) == all);
        VERIFY_REFUSED(read(address, "order_lines", 2000, {.sampleBy = "absent"}), "no-sample-column");
    }

    /// Stops the reading once `underWay` returns. Each case would otherwise never end.
    static void stops(const std::string& address, const std::string& table, const std::function<void()>& underWay) {
        const std::stop_source stop;
        bool cancelled = false;
        std::thread reader([&] {
            try {
                importFile(address, Settings().set(kImportSheet, table), {stop.get_token()});
            } catch (const std::exception& error) {
                cancelled = dynamic_cast<const Cancelled*>(&error) != nullptr;
            }
        });
        underWay();
        stop.request_stop();
        reader.join();
        QVERIFY(cancelled);
    }

private Q_SLOTS:
    void initTestCase() {
        QSqlDatabase::addDatabase("QSQLITE", "file").setDatabaseName(sqlite_.c_str());
        execute(
            "file",
            "CREATE TABLE order_lines AS WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n LIMIT 20000) "
            "SELECT CASE WHEN i % 500 > 0 THEN iif(i % 3, 'c', 'C') || (i * 7919 % 997) END AS customer_id, i AS n "
            "FROM n");
        if (server_.isEmpty()) return;
        connectAs("server", server_.path().mid(1));
        execute("server", "CREATE DATABASE " + name_);
        execute("server", "ALTER DATABASE " + name_ + " SET timezone TO 'UTC'");
        connectAs("own", name_);
        execute("own", test::contentOf(test::faultFile("postgres-read.sql")).c_str());
        QUrl own = server_;
        own.setPath("/" + name_);
        address_ = own.toString(QUrl::FullyEncoded).toStdString();
    }

    void cleanupTestCase() {
        if (!address_.empty()) execute("server", "DROP DATABASE " + name_ + " WITH (FORCE)");
        for (const char* connection : {"file", "own", "server"}) QSqlDatabase::removeDatabase(connection);
    }

    void noTextKeepsAPassword_data() {
        QTest::addColumn<QString>("text");
        QTest::addColumn<QString>("safe");
        const auto add = [](const char* text, const char* safe) {
            QTest::newRow(text) << text << (safe ? safe : text);
        };
        add("postgresql+psycopg2://ann:secret@db/shop", "postgresql+psycopg2://ann@db/shop");
        add("jdbc:postgresql://db/shop?user=ann&password=secret", "jdbc:postgresql://db/shop?user=ann");
        add("postgres://db:5432/shop?password=s@e&c;ret&user=ann@x", "postgres://db:5432/shop?user=ann@x");
        add("postgres://ann:s@e/c?r#e:t@db:1,other:2/shop?options=a@b", "postgres://ann@db:1,other:2/shop?options=a@b");
        add("postgres://ann@corp:12/secret@db/shop", "postgres://ann@corp@db/shop");
        add("postgres://ann:s@ec ret@db/shop", "postgres://ann@db/shop");
        add("No \"mysql://ann:se cret@db/shop\". Ask bo@shop.example.",
            "No \"mysql://ann@db/shop\". Ask bo@shop.example.");
        add("a redis://:secret@db and mysql://bo:secret@db", "a redis://@db and mysql://bo@db");
        add("host=db password='se \\' cret' user=ann", "host=db user=ann");
        add("host = db password = secret user = ann", "host = db user = ann");
        add("No file \"host=db password=se&c;ret\".", "No file \"host=db \".");
        add("host=db password=se cret user=ann", "host=db user=ann");
        add("Server=db;Pwd={se;cret};Uid=ann", "Server=db;Uid=ann");
        add("jdbc:sqlserver://db:1433;user=ann;password=se@cret", "jdbc:sqlserver://db:1433;user=ann");
        add("jdbc:oracle:thin:ann/secret@db:1521", "jdbc:oracle:thin:ann@db:1521");
        add("ann:secret@db:5432/shop", "ann@db:5432/shop");
        // NOLINTNEXTLINE(modernize-raw-string-literal): moc takes the slashes of a raw string for a comment.
        add("{\"data\":\"postgres://db:5432/shop\",\"mail\":\"bo@shop.example\"}", nullptr);
        add("postgres://ann@[::1]:5432/shop?options=-c%20a%3Db", nullptr);
        add("has_password=1 and password = 2 in /data/password=3/Zürich.csv at 10:30@home", nullptr);
    }

    void noTextKeepsAPassword() {
        QFETCH(QString, text);
        QFETCH(QString, safe);
        QCOMPARE(withoutPassword(text.toStdString()), safe.toStdString());
    }

    void aTypedPasswordJoinsAnyFormOfAddressAndLeavesItAgain() {
        const std::string hosts = "postgres://ann@a:1,b:2/shop";
        QCOMPARE(withPassword("ann@a:1,b:2/shop", ""), hosts);
        QCOMPARE(withPassword(hosts, "s@&c"), hosts + "?password=s%40%26c");
        QCOMPARE(withPassword("host=db user=ann", "it's"), "host=db user=ann password='it\\'s'");
        for (const std::string& address : {hosts, hosts + "?sslmode=require", std::string("host=db user=ann")})
            QCOMPARE(trimmed(withoutPassword(withPassword(address, "s' @&c"))), address);
    }

    void noRefusalQuotesAPassword() {
        const HeldPort port(false);
        for (const auto& [address, words] : std::vector<std::pair<std::string, const char*>>{
                 {"postgresql+psycopg2://ann:s@sesame/sesame%@{}/shop", "database-failed"},
                 {"jdbc:postgresql://{}/shop?password=sesame", "database-failed"},
                 {"postgres://ann:sesame@{}/shop?colour=red", "colour"},
                 {"postgres://{}/shop?password=sesame%zz", "bad-address"},
                 {"hostaddr={} password=open sesame", "bad-address"},
                 {"mysql+pymysql://ann:sesame@{}/shop", "mysql"},
                 {"Server={};Password=sesame", "ODBC"}}) {
            try {
                read(fmt::format(fmt::runtime(address), port.host), "any");
                QFAIL("Nothing was thrown.");
            } catch (const InputError& refusal) {
                const QString said = test::wordsOfRefusal(refusal);
                QVERIFY2(said.contains(words) && !said.contains("sesame"), qPrintable(said));
            }
        }
    }

    void idsKeepEveryDigit() {
        execute("file", "CREATE TABLE cards AS SELECT 9007199254740993 AS id, 9e999 AS x");
        QCOMPARE(texts(read(sqlite_, "CARDS").at("id")), Names{"9007199254740993"});
        QVERIFY(read(sqlite_, "cards").at("x").isMissing(0));
        SKIP_WITHOUT_POSTGRES();
        QCOMPARE(read(address_, "mixed_ids").at("customer_id").asIds().categories().levels.size(), 400U);
        QCOMPARE(read(address_, "numeric_ids").at("customer_id").text(0), "8944100000000000001");
        QCOMPARE(read(address_, "card_ids").at("big_id").text(3), "8944100000000000004");
    }

    void valuesOweNothingToTheClientsZone() {
        SKIP_WITHOUT_POSTGRES();
        const QByteArray zone = qgetenv("TZ");
        const auto restore = qScopeGuard([&] { zone.isNull() ? qunsetenv("TZ") : qputenv("TZ", zone); });
        for (const char* other : {"America/New_York", "Europe/Berlin"}) {
            qputenv("TZ", other);
            const Table kinds = read(address_, "kinds");
            QCOMPARE(texts(kinds.at("ts")), Names({"2024-03-10 02:30:00", "2024-09-08", "2024-03-31 02:30:00"}));
            QCOMPARE(kinds.at("tz").text(0), "2024-03-01 23:30:00");
        }
        const std::string options = "?options=-c%20timezone%3DAsia/Kolkata%20-c%20datestyle%3DGerman";
        QCOMPARE(read(address_ + options, "kinds").at("tz").text(0), "2024-03-02 05:00:00");
    }

    void readsEachKindOfValue() {
        SKIP_WITHOUT_POSTGRES();
        const Table kinds = read(address_, "kinds");
        QCOMPARE(texts(kinds.at("b")), Names({"true", "false", ""}));
        QCOMPARE(texts(kinds.at("m")), Names({"1234.5", "-12", "7"}));
        QCOMPARE(texts(kinds.at("d")), Names({"2024-03-01", "", "9999-12-31"}));
        QVERIFY(kinds.at("n").isMissing(0) && kinds.at("n").spelling().badRows.empty());
        QCOMPARE(kinds.at("r").numbers()[0], 0.1);
    }

    void aTypedNumberIsNeverInDoubt() {
        const QString table =
            "CREATE TABLE weights AS SELECT 1.234 AS kg, '7,5' AS typed UNION ALL SELECT 12.345, '1,25'";
        const ImportOptions german{.studied = {{"kg", {CellFormat::DecimalComma, true}}}};
        for (const auto& [connection, address] : {std::pair("file", sqlite_), {"own", address_}}) {
            if (address.empty()) continue;
            execute(connection, table);
            QCOMPARE(read(address, "weights").at("kg").numbers()[0], 1.234);
            QCOMPARE(read(address, "weights", 0, german).at("kg").numbers()[0], 1.234);
        }
    }

    void opensEveryKindOfTable() {
        SKIP_WITHOUT_POSTGRES();
        execute("own",
                "CREATE TABLE crm.\"a.b \"\"c\"\"\" AS SELECT * FROM card_ids; INSERT INTO parted SELECT age, age FROM "
                "card_ids");
        for (const char* table :
             {"customer_360", "parted", "Invoices", "invoices", "public.\"Invoices\"", "crm.v", "crm.a.b \"c\""})
            QCOMPARE(read(address_, table).rowCount(), 4);
        QCOMPARE(read(address_, "public.orders").rowCount(), 10'000);
        VERIFY_REFUSED(read(address_, "members"), "which-table");
    }

    void readsAnAddressAsLibpqDoes() {
        SKIP_WITHOUT_POSTGRES();
        const HeldPort closed(false);
        QCOMPARE(read(replaced(address_, "@", "@" + closed.host + ","), "card_ids").rowCount(), 4);
        QCOMPARE(read(address_ + "?options=-c%20search_path%3Dcrm", "members").rowCount(), 4);
        const std::string rest = address_.substr(address_.find("://"));
        QCOMPARE(read("postgresql+psycopg2" + rest, "card_ids").rowCount(), 4);
        QCOMPARE(read("jdbc:postgresql" + rest, "card_ids").rowCount(), 4);
        const QString keywords =
            QString("host=%1 port=%2 user=%3 password='%4' dbname=%5")
                .arg(server_.host(), QString::number(server_.port()), server_.userName(), server_.password(), name_);
        QCOMPARE(read(keywords.toStdString(), "card_ids").rowCount(), 4);
    }

    void aSampleKeepsCustomersWhole() {
        samplesWholeCustomers(sqlite_);
        SKIP_WITHOUT_POSTGRES();
        samplesWholeCustomers(address_);
    }

    void stopsWhileConnecting() {
        HeldPort silent(true);
        stops("postgres://" + silent.host + "/shop?connect_timeout=0", "any", [&] { silent.awaitCaller(); });
        silent.hangUp();
    }

    void stopsAQueryOnTheServerToo() {
        SKIP_WITHOUT_POSTGRES();
        execute("own", "CREATE VIEW endless AS SELECT pg_sleep(1e6)::text AS nap");
        const auto sleeps = [] {
            return execute("own",
                           "SELECT count(*) FROM pg_stat_activity WHERE datname = current_database() AND wait_event = "
                           "'PgSleep'")
                       .toInt() > 0;
        };
        stops(address_, "endless", [&] { QTRY_VERIFY_WITH_TIMEOUT(sleeps(), 60'000); });
        QTRY_VERIFY_WITH_TIMEOUT(!sleeps(), 60'000);
    }
};

TESSERA_SUITE(DatabaseTest)

}  // namespace tessera

#include "database_test.moc"
