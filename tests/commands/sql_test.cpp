#include <QDir>
#include <QJsonArray>
#include <QSqlDatabase>
#include <QSqlError>
#include <QSqlQuery>
#include <QUrl>

#include "core/base/statistics.h"
#include "core/files/zip_file.h"
#include "core/formula/sql_scope.h"
#include "core/import/import_params.h"
#include "tests/support/planted.h"
#include "tests/support/suite.h"
#include "tests/support/terminal.h"

namespace tessera {

/// On SQLite, and on the throwaway PostgreSQL server whose address scripts/test puts in TESSERA_TEST_POSTGRES.
class SqlTest : public QObject {
    Q_OBJECT

    test::Terminal shell_;
    QSqlDatabase database_;
    std::string dialect_;
    std::string location_;

    /// As text, the cells are just as the file spells them.
    void load(const Table& table, const std::string& name, bool asText = false) {
        const auto quoted = [](const std::string& word) { return "\"" + replaced(word, "\"", "\"\"") + "\""; };
        Names columns;
        for (const Column& column : table.columns()) {
            const char* type = std::array{" DOUBLE PRECISION", dialect_ == "sqlite" ? " TEXT" : " TIMESTAMP",
                                          " TEXT"}[toInt(column.type())];
            columns.push_back(quoted(column.name()) + (asText ? " TEXT" : type));
        }
        Names statements{"DROP TABLE IF EXISTS " + quoted(name),
                         fmt::format("CREATE TABLE {} ({})", quoted(name), join(columns))};
        const Query literals(dialect_ == "sqlite" ? Dialect::Sqlite : Dialect::Postgres, name);
        for (Index row = 0; row < table.rowCount(); ++row) {
            Names cells;
            for (const Column& column : table.columns())
                cells.push_back(asText                  ? literals.text(column.original(row))
                                : column.isMissing(row) ? "NULL"
                                                        : literals.text(column.text(row)));
            if (row % 2000 == 0) statements.push_back("INSERT INTO " + quoted(name) + " VALUES ");
            statements.back() += (row % 2000 == 0 ? "(" : ",(") + join(cells) + ")";
        }
        for (const std::string& statement : statements) execute(statement);
    }

    void execute(const std::string& statement) {
        QVERIFY2(QSqlQuery(database_).exec(statement.c_str()), statement.substr(0, 200).c_str());
    }

    /// The project's query gives each id the segments that the CSV file has for it.
    void queryGives(const std::string& project, const std::string& scores, const std::string& options = {}) {
        VERIFY_RUNS(shell_,
                    fmt::format(R"(sql "{}" --table "our; table" --dialect {} {})", project, dialect_, options));
        QSqlQuery query(database_);
        QVERIFY2(query.exec(shell_.out.c_str()), qPrintable(query.lastError().text()));
        Names found;
        while (query.next()) {
            const QVariant id = query.value(0);
            found.push_back(
                (id.typeId() == QMetaType::Double ? fmt::format("{}", id.toDouble()) : id.toString().toStdString()) +
                " " + query.value(1).toString().toStdString());
        }
        const Table table = importFile(scores, Settings().set(kImportKeepFooter, true), {}).table;
        Names expected;
        for (Index row = 0; row < table.rowCount(); ++row)
            expected.push_back(table.at("id").original(row) + " " + table.at("segment").original(row));
        std::ranges::sort(found);
        std::ranges::sort(expected);
        QCOMPARE(found.size(), expected.size());
        for (std::size_t row = 0; row < found.size(); ++row) QCOMPARE(found[row].c_str(), expected[row].c_str());
    }

    void scoresAlike(const std::string& file) {
        VERIFY_RUNS(shell_,
                    fmt::format(R"(score @study/project.tessera "{}" --set csv.exact=true -o @scored.csv)", file));
        queryGives(shell_.path("study/project.tessera"), shell_.path("scored.csv"));
    }

    void study(const std::string& file, const std::string& options) {
        QDir(shell_.path("study").c_str()).removeRecursively();
        VERIFY_RUNS(shell_, fmt::format(R"(run "{}" -o @study --set csv.exact=true {})", file, options));
    }

    void agrees(const std::string& file, const std::string& options) {
        study(file, options);
        load(importFile(file, {}, {}).table, "our; table");
        queryGives(shell_.path("study/project.tessera"), shell_.path("study/segments.csv"));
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

    void rulesComeBeforeTheModel() {
        VERIFY_RUNS(shell_, "example subscribers --rows 1500 -o @data.csv");
        agrees(shell_.path("data.csv"), "-k 3 --set rules.It's=tenure_months>40 --set rules.Flighty=support_calls>1");
        QVERIFY(shell_.read("study/segments.csv").find("Flighty") != std::string::npos);
    }

    void forecastsAndSharesOfSpendAreTheSame() {
        VERIFY_RUNS(shell_, "example orders --rows 4000 -o @data.csv");
        agrees(shell_.path("data.csv"), "--columns R,M,tenure,growth,lateness,breadth --set roles.category=input -k 4");
        const Table features = shell_.table("study/features.csv");
        std::map<std::string, Index> rows;
        for (Index row = 0; row < features.rowCount(); ++row) rows[features.at("id").original(row)] = row;
        QSqlQuery query(database_);
        QVERIFY(query.exec(shell_.out.c_str()));
        Index compared = 0;
        while (query.next()) {
            if (query.value("segment").isNull()) continue;
            const Index row = rows.at(query.value("id").toString().toStdString());
            for (const char* name : {"alive", "expected_orders", "expected_spend"})
                COMPARE_NEAR(query.value(name).toDouble(), features.at(name).numbers()[row], 1e-3);
            ++compared;
        }
        QCOMPARE(compared, features.rowCount());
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

    void rawCellsScoreAsTesseraScoresThem_data() {
        QTest::addColumn<QString>("studied");
        QTest::addColumn<QString>("scored");
        QTest::addColumn<QString>("options");
        for (const char* name : {"sqlite-thousands.db",      "sqlite-day-first.db",
                                 "sqlite-hard-space.db",     "sqlite-70-categories.db",
                                 "accents-mixed.csv",        "birth-two-digit-years.csv",
                                 "days-never.csv",           "spend-with-k.csv",
                                 "sentinel-age-999.csv",     "sentinel-joined-9999-12-31.csv",
                                 "survey-code-minus-99.csv", "ids-with-minus.csv",
                                 "shopify-layout.csv",       "email-case.csv",
                                 "order-total-repeated.csv", "converted-amount.csv",
                                 "cancelled-orders.csv",     "refund-type-column.csv",
                                 "apostrophe-refunds.csv",   "typo-year.csv",
                                 "guest-customer-zero.csv",  "orders-overlapping-exports.csv",
                                 "epoch-seconds.csv",        "zero-value-orders.csv"})
            QTest::newRow(name) << name << name << "";
        for (const auto& [name, option] : {std::pair("two-currencies.csv", "currency.rates.JPY=0.0067"),
                                           {"two-currency-signs.csv", "currency.rates.JPY=0.0067"},
                                           {"peso-thousands.csv", "import.types.amount=decimal-comma"},
                                           {"orders-half-without-date.csv", "accept.lost-lines=yes"},
                                           {"customers-repeated-ids.csv", "prepare.duplicates=first"}})
            QTest::newRow(name) << name << name << QString("--set ") + option;
        for (const auto& [studied, scored] : {std::pair("orders-year.csv", "orders-one-date-2042.csv"),
                                              {"orders-year.csv", "orders-18-months.csv"},
                                              {"grouped-spend.tsv", "grouped-spend-later.tsv"},
                                              {"customers-day-first.csv", "customers-five-ambiguous.csv"},
                                              {"customers.csv", "spend-with-k.csv"}})
            QTest::addRow("%s on %s", studied, scored) << studied << scored << "";
    }

    void rawCellsScoreAsTesseraScoresThem() {
        QFETCH(QString, studied);
        QFETCH(QString, scored);
        QFETCH(QString, options);
        study(test::faultFile(studied.toStdString()), "-k 3 --set pool.methods=kmeans " + options.toStdString());
        const std::string file = test::faultFile(scored.toStdString());
        load(importFile(file, {}, {}).table, "our; table", true);
        scoresAlike(file);
    }

    void flagsMatchHoweverTheDatabaseStoresThem() {
        const std::string file = test::faultFile("flags-psql-export.csv");
        study(file, "");
        load(importFile(file, {}, {}).table, "typed", true);
        execute(R"(DROP TABLE IF EXISTS "our; table")");
        execute(
            R"(CREATE TABLE "our; table" AS SELECT customer_id, age, newsletter = 't' AS newsletter, app_user = 't' AS app_user FROM typed)");
        scoresAlike(file);
    }

    void textThatCannotBeReadGetsNoSegment() {
        study(test::faultFile("customers.csv"), "");
        const std::string file = shell_.write(
            "later.csv", replaced(replaced(test::contentOf(test::faultFile("customers.csv")), ",114.12,", ",lots,"),
                                  "2021-11-21", "2021-02-30"));
        load(importFile(file, {}, {}).table, "our; table", true);
        scoresAlike(file);
        QVERIFY(
            shell_.read("scored.csv").find("1001,,,,,total_spend cannot be read,\n1002,,,,,joined cannot be read,\n") !=
            std::string::npos);
    }

    void tinyAndHugeResultsDoNotFailTheQuery() {
        agrees(
            test::faultFile("customers.csv"),
            R"-(--set "formulas=fade = exp(-total_spend)^2; faint = exp(-total_spend) * exp(-total_spend) / exp(age); few = visits in (3, 4)" --set "filters=region not in ('north')")-");
    }

    void theAlternativesOfASearchGetOneSegment() {
        VERIFY_RUNS(shell_, "example choices --rows 1500 -o @data.csv");
        agrees(shell_.path("data.csv"), "");
    }

    void version1ProjectsGiveTheScoresThatTheyGave() {
        const std::string folder = TESSERA_SOURCE_DIR "/tests/commands/version-1/";
        load(importFile(folder + "synthetic-ages.csv", {}, {}).table, "ages");
        for (const auto& [name, data] : {std::pair("auto", "customers"),
                                         {"rfm", "orders"},
                                         {"rfm-join", "orders"},
                                         {"long-tail", "members"},
                                         {"long-tail-paper", "members"},
                                         {"flight-search", "searches"}}) {
            load(importFile(fmt::format("{}synthetic-{}.csv", folder, data), {}, {}).table, "our; table");
            queryGives(folder + name + ".tessera", folder + name + ".scored.csv", "--set join.table=ages");
        }
    }

    void aSecondTableIsJoinedOrAskedFor() {
        const std::string folder = TESSERA_SOURCE_DIR "/tests/commands/version-1/";
        study(folder + "synthetic-orders.csv",
              fmt::format(R"(--set "join.file={}synthetic-ages.csv" --set roles.age=input)", folder));
        VERIFY_REFUSES(shell_, "sql @study/project.tessera --table orders --dialect " + dialect_, "join.table");
        load(importFile(folder + "synthetic-orders.csv", {}, {}).table, "our; table");
        load(importFile(folder + "synthetic-ages.csv", {}, {}).table, "ages");
        queryGives(shell_.path("study/project.tessera"), shell_.path("study/segments.csv"), "--set join.table=ages");
    }

    void aVoteOfTheMembersScoresAlikeAlsoAfterAMerge() {
        VERIFY_RUNS(shell_, "example searches --rows 1500 -o @searches.csv");
        agrees(shell_.path("searches.csv"),
               "--preset flight-search -k 7 --set consensus.methods=pareto --set merge.3=1");
        QVERIFY(shell_.read("study/summary.json").find(R"("kind": "vote")") != std::string::npos);
    }

    void aSampleOfOrderLinesHoldsWholeCustomers() {
        const Table lines = importFile(test::faultFile("orders-year.csv"), {}, {}).table;
        load(lines, "sampled_lines");
        study(location_, "--table sampled_lines --preset rfm --set import.sample=600");
        const Table features = shell_.table("study/features.csv");
        QVERIFY(features.rowCount() > 20 && features.rowCount() < 100);
        for (Index row = 0; row < features.rowCount(); ++row) {
            const std::string spend =
                fmt::format("if(customer_id = {}, quantity * unit_price, 0)", features.at("id").text(row));
            COMPARE_NEAR(features.at("M").numbers()[row], sumOf(formulaColumn("", spend, lines).numbers()), 1e-6);
        }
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

    void latentClassesAndThemes() {
        Names lines = split(test::plantedClasses({.rows = 900, .classes = 4, .habit = 0.8}).csv(), '\n');
        Random random(1);
        lines[0] += ",opinion,ticked,weekday,shop";
        for (std::string& line : std::span(lines).subspan(1)) {
            line += fmt::format(",{},{},{},{}",
                                std::array{"Disagree", "Neutral", "Agree", "Don't know", ""}[random.below(5)],
                                random.chance(0.4) ? "Email" : "", std::array{"Mon", "Wed", "Sat", ""}[random.below(4)],
                                std::array{"North", "South", "Web", ""}[random.below(4)]);
        }
        const std::string file = shell_.write("planted.csv", join(lines, "\n"));
        agrees(file, "");
        QVERIFY(shell_.read("study/summary.json").find("mixture") != std::string::npos);
        for (const char* basis : {"level", "mix"}) agrees(file, fmt::format("--set basis={}", basis));
    }

    void segmentsForAGoalNeedNoGoal() {
        VERIFY_RUNS(shell_, "example subscribers --rows 1200 -o @known.csv");
        VERIFY_RUNS(shell_, "example subscribers --rows 600 --seed 2 -o @later.csv");
        const Table later = shell_.table("later.csv");
        const auto agreesWithout = [&](const std::string& goal, const std::string& options) {
            study(shell_.path("known.csv"), "-k 4 " + options);
            QVERIFY(shell_.out.find("Segments without a goal explain") != std::string::npos);
            Names columns = later.names();
            std::erase(columns, goal);
            load(later.select(columns), "our; table");
            scoresAlike(shell_.path("later.csv"));
        };
        agreesWithout("plan", "--goal plan");
        agreesWithout("hours_watched", "--goal hours_watched");
        agreesWithout("churn", "--set formulas=lost=churn='Yes' --goal lost");
        agreesWithout("churn", "--set min_share=0.2");
        const QJsonArray solutions =
            QJsonDocument::fromJson(shell_.read("study/summary.json").c_str())["stages"][0]["solutions"].toArray();
        QVERIFY(solutions.last()["method"] == "rules" || solutions.last()["method"] == "tree");
        agreesWithout("churn", fmt::format("--set min_share=0.2 --set choose.all={}", solutions.size()));
    }
};

TESSERA_SUITE(SqlTest)

}  // namespace tessera

#include "sql_test.moc"
