#include <QSqlDatabase>
#include <QSqlError>
#include <QSqlQuery>
#include <QUrl>

#include "core/files/zip_file.h"
#include "core/sql/scope.h"
#include "tests/commands/terminal.h"
#include "tests/support/suite.h"

namespace tessera {

/// On SQLite, and on the throwaway PostgreSQL server whose address scripts/test puts in TESSERA_TEST_POSTGRES.
class SqlTest : public QObject {
    Q_OBJECT

    test::Terminal shell_;
    QSqlDatabase database_;
    std::string dialect_;
    std::string location_;

    void load(const Table& table, const std::string& name) {
        const SqlScope sql(Dialect::Postgres);
        Names columns;
        for (const Column& column : table.columns()) {
            columns.push_back(sql.identifier(column.name()) + std::array{" DOUBLE PRECISION",
                                                                         dialect_ == "sqlite" ? " TEXT" : " TIMESTAMP",
                                                                         " TEXT"}[toInt(column.type())]);
        }
        Names statements{"DROP TABLE IF EXISTS " + sql.identifier(name),
                         fmt::format("CREATE TABLE {} ({})", sql.identifier(name), join(columns))};
        const SqlScope literals(dialect_ == "sqlite" ? Dialect::Sqlite : Dialect::Postgres);
        for (Index row = 0; row < table.rowCount(); ++row) {
            Names cells;
            for (const Column& column : table.columns())
                cells.push_back(column.isMissing(row) ? "NULL" : literals.text(column.text(row)));
            if (row % 2000 == 0) statements.push_back("INSERT INTO " + sql.identifier(name) + " VALUES ");
            statements.back() += (row % 2000 == 0 ? "(" : ",(") + join(cells) + ")";
        }
        for (const std::string& statement : statements)
            QVERIFY2(QSqlQuery(database_).exec(statement.c_str()), statement.substr(0, 200).c_str());
    }

    void agrees(const std::string& file, const std::string& options) {
        VERIFY_RUNS(shell_, fmt::format(R"(run "{}" -o @study {})", file, options));
        load(importFile(file, {}, {}).table, "our; table");
        VERIFY_RUNS(shell_, "sql @study/project.tessera --table \"our; table\" --dialect " + dialect_);
        QSqlQuery query(database_);
        QVERIFY2(query.exec(shell_.out.c_str()), qPrintable(query.lastError().text()));
        std::map<std::string, std::string> found;
        while (query.next())
            found[query.value(0).typeId() == QMetaType::Double ? fmt::format("{}", query.value(0).toDouble())
                                                               : query.value(0).toString().toStdString()] =
                query.value(1).toString().toStdString();
        const Table expected = shell_.table("study/segments.csv");
        QCOMPARE(std::ssize(found), expected.rowCount());
        for (Index row = 0; row < expected.rowCount(); ++row)
            QCOMPARE(found[expected.at("id").text(row)], expected.at("segment").original(row));
    }

private Q_SLOTS:
    void initTestCase_data() {
        QTest::addColumn<QString>("dialect");
        QTest::newRow("sqlite") << "sqlite";
        QTest::newRow("postgres") << "postgres";
    }

    void init() {
        QFETCH_GLOBAL(QString, dialect);
        dialect_ = dialect.toStdString();
        location_ = dialect == "sqlite" ? shell_.path("warehouse.db")
                                        : qEnvironmentVariable("TESSERA_TEST_POSTGRES").toStdString();
        if (location_.empty()) QSKIP("There is no PostgreSQL server; scripts/test starts one.");
        database_ = QSqlDatabase::database(dialect);
        if (database_.isOpen()) return;
        const QUrl url(location_.c_str());
        database_ = QSqlDatabase::addDatabase(dialect == "sqlite" ? "QSQLITE" : "QPSQL", dialect);
        database_.setDatabaseName(dialect == "sqlite" ? location_.c_str() : url.path().mid(1));
        database_.setHostName(url.host());
        database_.setPort(url.port());
        QVERIFY2(database_.open(url.userName(), url.password()), qPrintable(database_.lastError().text()));
    }

    void everyPresetScoresAsTesseraDoes() {
        for (const auto& [example, options] :
             {std::pair("airline", "--preset long-tail --set merge.4.2=3 --set drill.1=AGE,GENDER"),
              {"searches", "--preset flight-search"},
              {"orders", "--preset rfm --set orders.cost=quantity --set filters=unit_price<40"}}) {
            VERIFY_RUNS(shell_, fmt::format("example {} --rows 1500 -o @data.csv", example));
            agrees(shell_.path("data.csv"), options);
        }
    }

    void awkwardNamesValuesAndNullsAreSafe() {
        std::string text = R"(id,"net ""spend"" €",select,it's [a] ?,day,joined)"
                           "\n";
        for (int i = 0; i < 400; ++i) {
            const std::array plans{
                "O'Neil'); DROP TABLE x; --",       "back\\slash", "", "N/A", i % 3 == 0 ? "ÉLITE" : "élite", "Basic",
                i % 2 == 0 ? "basic" : "İzmir ΟΔΟΣ"};
            text += fmt::format("c{},{},{},{},{},2024-{:02}-15\n", i,
                                i % 17 == 0 ? "" : std::to_string(i * i * i % 9973 * (i % 5) - 50), i % 11,
                                plans[i % 7], std::array{"Mon", "Friday", "sun", ""}[i % 4], 1 + i % 12);
        }
        agrees(
            shell_.write("data.csv", text),
            R"(--set "formulas=ratio = if(month(joined) > 6, sqrt(select), ln(select)) / max(mod(select, 3), -1)^1.5" --set "filters=day <> 'friday' or select > 2")");
    }

    void everyAirlineMemberGetsTheSameSegment() {
        const QString members = test::sharedFile("data/airline/members.csv");
        SKIP_WITHOUT(members);
        agrees(members.toStdString(), "--preset long-tail");
    }

    void readsATableOrASampleAndKeepsThePasswordOut() {
        VERIFY_RUNS(shell_, "example airline --rows 900 -o @data.csv");
        load(shell_.table("data.csv"), "members");
        const std::string source = "\"" + location_ + "\" --table members ";
        VERIFY_RUNS(shell_, "convert " + source + "-o @back.csv");
        QCOMPARE(shell_.read("back.csv"), shell_.read("data.csv"));
        QCOMPARE(shell_.json("run " + source + "--set import.sample=300 -o @study").value("rows")["read"], 300);
        const std::string password = QUrl(location_.c_str()).password().toStdString();
        const std::string stored = ZipReader(shell_.path("study/project.tessera")).read("project.json")->toStdString() +
                                   shell_.read("study/report.html") + shell_.out + shell_.err;
        QVERIFY(password.empty() || stored.find(password) == std::string::npos);
        VERIFY_REFUSES(shell_, "inspect \"" + location_ + "\" --table \"members; --\"",
                       "Name one of the database's tables");
    }
};

TESSERA_SUITE(SqlTest)

}  // namespace tessera

#include "sql_test.moc"
