#include "core/query/cell_sql.h"

#include <QSqlDatabase>
#include <QSqlError>
#include <QSqlQuery>
#include <QSqlRecord>
#include <QUrl>
#include <QUuid>
#include <cmath>

#include "core/import/cell_value.h"
#include "core/import/import.h"
#include "core/import/import_params.h"
#include "tests/query/spellings.h"
#include "tests/support/files.h"
#include "tests/support/suite.h"

namespace tessera {

/// On SQLite, and on the throwaway PostgreSQL server whose address is in TESSERA_TEST_POSTGRES.
class CellSqlTest : public QObject {
    Q_OBJECT

    using Results = std::vector<QVariantList>;

    static constexpr const char* kTable = "cell_sql_cells";
    static constexpr ColumnFormat kPoint{CellFormat::DecimalPoint, true};
    static constexpr ColumnFormat kComma{CellFormat::DecimalComma, true};
    static constexpr ColumnFormat kDayFirst{CellFormat::DayFirst, true};
    static constexpr ColumnFormat kMonthFirst{CellFormat::MonthFirst, true, 2012};

    test::Scratch scratch_;
    QSqlDatabase database_;
    Dialect dialect_ = Dialect::Sqlite;

    Results run(const std::string& sql) {
        QSqlQuery query(database_);
        query.setForwardOnly(true);
        if (!query.exec(QString::fromStdString(sql)))
            QTest::qFail(qPrintable(query.lastError().text()), __FILE__, __LINE__);
        Results rows;
        for (const int width = query.record().count(); query.next();) {
            rows.emplace_back();
            for (int column = 0; column < width; ++column) rows.back().push_back(query.value(column));
        }
        return rows;
    }

    /// The values are SQL.
    void store(const std::string& type, const Names& values) {
        Names rows;
        for (const std::string& value : values) rows.push_back(fmt::format("({}, {})", rows.size(), value));
        run(fmt::format("DROP TABLE IF EXISTS {}", kTable));
        run(fmt::format("CREATE TEMPORARY TABLE {} (n INTEGER, x {})", kTable, type));
        run(fmt::format("INSERT INTO {} VALUES {}", kTable, join(rows)));
    }

    void storeTexts(Names cells) {
        for (std::string& cell : cells) cell = Query(dialect_, kTable).text(cell);
        store("TEXT", cells);
    }

    Results select(Query& query, const Names& expressions) {
        std::vector<std::pair<std::string, std::string>> columns{{"n", query.column("n")}};
        for (const std::string& sql : expressions) columns.emplace_back(fmt::format("c{}", columns.size()), sql);
        Results rows = run(query.select(columns) + "ORDER BY n");
        for (QVariantList& row : rows) row.pop_front();
        return rows;
    }

    Results values(const ColumnFormat& format) {
        Query query(dialect_, kTable);
        const SqlValues read = valuesInSql(query, query.column("x"), format);
        return select(query, {read.value, read.unreadable, read.currency});
    }

    /// With ? for what is unreadable.
    std::string shown(const ColumnFormat& format) {
        Names cells;
        for (const QVariantList& row : values(format)) {
            const double value = row[0].toDouble();
            cells.push_back(row[1].toBool()        ? "?"
                            : row[0].isNull()      ? ""
                            : isDate(format.cells) ? isoDate(value)
                                                   : fmt::format("{}", value));
        }
        return join(cells, "|");
    }

    Column imported(const Names& cells, const ColumnFormat& format) {
        std::string text = "n,x\n";
        for (const std::string& cell : cells) text += fmt::format("a,\"{}\"\n", cell);
        Settings settings;
        settings.parse(kImportSeparator, "comma")
            .parse(kImportHeader, "yes")
            .set(kImportFirstLine, 1.0)
            .set(kImportKeepFooter, true);
        return importFile(scratch_.write("in.csv", text), settings, {}, {.studied = {{"x", format}}}).table.at("x");
    }

    void compareWithImporter(const Names& cells, const ColumnFormat& format) {
        storeTexts(cells);
        const Column column = imported(cells, format);
        const Results rows = values(format);
        QCOMPARE(rows.size(), cells.size());
        QCOMPARE(column.size(), countOf(cells));
        Names differences;
        for (int row = 0; row < countOf(rows); ++row) {
            const double expected = column.numbers()[row];
            const double found = rows[row][0].isNull() ? kMissing : rows[row][0].toDouble();
            const bool missing = std::isnan(expected);
            // SQLite may round a number's last bit otherwise.
            const bool same =
                missing ? std::isnan(found) : std::abs(found - expected) <= 1e-14 * std::abs(expected) + 1e-300;
            const std::string_view currency = missing || isDate(format.cells) ? "" : currencyOf(cells[row]);
            if (same && rows[row][1].toBool() == std::ranges::binary_search(column.spelling().badRows, row) &&
                !rows[row][1].isNull() && rows[row][2].toString().toStdString() == currency) {
                continue;
            }
            differences.push_back(fmt::format("[{}] is {}, not {}", cells[row], found, expected));
        }
        QVERIFY2(differences.empty(), join(differences, "\n").c_str());
        QVERIFY(5 * column.missingCount() < 4 * column.size());
    }

private Q_SLOTS:
    void initTestCase_data() {
        QTest::addColumn<bool>("postgres");
        QTest::newRow("SQLite") << false;
        QTest::newRow("PostgreSQL") << true;
    }

    void init() {
        QFETCH_GLOBAL(bool, postgres);
        const QUrl address(qEnvironmentVariable("TESSERA_TEST_POSTGRES"));
        if (postgres && address.isEmpty()) QSKIP("TESSERA_TEST_POSTGRES names no server.");
        dialect_ = postgres ? Dialect::Postgres : Dialect::Sqlite;
        database_ = QSqlDatabase::addDatabase(postgres ? "QPSQL" : "QSQLITE", QUuid::createUuid().toString());
        database_.setDatabaseName(postgres ? address.path().mid(1) : ":memory:");
        database_.setHostName(address.host());
        database_.setPort(address.port());
        QVERIFY(database_.open(address.userName(), address.password()));
        if (postgres) run("SET client_min_messages TO warning");
    }

    void cleanup() {
        const QString name = database_.connectionName();
        database_ = {};
        QSqlDatabase::removeDatabase(name);
    }

    void numbersAreThoseOfTheImporter() {
        test::Spellings spell(1);
        for (const char mark : {'.', ',', '\0'}) {
            Names cells(3000);
            for (std::string& cell : cells) cell = spell.mutated(spell.number(mark));
            compareWithImporter(cells, mark == '.' ? kComma : kPoint);
        }
    }

    void datesAreThoseOfTheImporter() {
        test::Spellings spell(2);
        for (const bool dayFirst : {true, false}) {
            Names cells(4000);
            for (std::string& cell : cells) cell = spell.mutated(spell.date(dayFirst));
            compareWithImporter(cells, dayFirst ? kMonthFirst : kDayFirst);
        }
    }

    void theStudyDecidesWhatTheCellsLeaveOpen() {
        const Names numbers{"30.402", "2,620", "7", "$1.250"};
        for (const ColumnFormat& format : {kPoint, kComma}) compareWithImporter(numbers, format);
        QCOMPARE(shown({CellFormat::DecimalPoint}), "30.402|2620|7|?");
        const Names dates{"04/03/27", "05/05/2025", "2025-03-04", "2014/2/29"};
        for (const ColumnFormat& format : {kDayFirst, kMonthFirst}) compareWithImporter(dates, format);
        QCOMPARE(shown({CellFormat::DayFirst}), "?|2025-05-05|2025-03-04|?");
    }

    void storedValuesAreTakenAsSuch() {
        for (const char* type : {"DOUBLE PRECISION", "NUMERIC"}) {
            store(type, {"1.234", "-30.402", "NULL", "7"});
            QCOMPARE(shown(kComma), "1.234|-30.402||7");
            store(type, {"20250304", "45326.5", "1736078400000000", "12"});
            QCOMPARE(shown(kDayFirst), "2025-03-04|2024-02-04 12:00:00|2025-01-05 12:00:00|?");
        }
        store("DOUBLE PRECISION", {"0.30000000000000004", "1.234e20"});
        QCOMPARE(shown(kComma), "0.30000000000000004|1.234e+20");
        store("TIMESTAMP", {"'2025-03-04 10:30:00.5'", "NULL"});
        QCOMPARE(shown(kMonthFirst), "2025-03-04 10:30:00|");
        QCOMPARE(shown(kPoint), "?|");
        if (dialect_ != Dialect::Postgres) return;
        run("SET DateStyle TO 'SQL, DMY'");
        store("DATE", {"'2025-03-04'", "'infinity'"});
        QCOMPARE(shown(kMonthFirst), "2025-03-04|?");
        store("MONEY", {"1234.5", "-3"});
        QCOMPARE(shown(kComma), "1234.5|-3");
        store("BOOLEAN", {"TRUE", "NULL"});
        QCOMPARE(shown(kPoint), "?|");
        QCOMPARE(shown(kDayFirst), "?|");
        store("NUMERIC", {"1e309", "1e-330", "'NaN'"});
        QCOMPARE(shown(kPoint), "?|0|");
    }

    void levelsAreThoseOfTheImporter() {
        const Names cells{"Zürich",
                          "ZU\u0308RICH",
                          "\tzürich\u00A0 ",
                          "Zurich",
                          "NULL",
                          " n/a",
                          "NA",
                          "",
                          "\u00A0",
                          "İzmir",
                          "izmir",
                          "ΟΔΟΣ",
                          "οδος",
                          "οδοσ",
                          "Йошкар-Ола и Южно-Сахалинск, Чебоксары",
                          "И\u0306ОШКАР-ОЛА И ЮЖНО-САХАЛИНСК, ЧЕБОКСАРЫ",
                          "서울",
                          "\u1109\u1165\u110B\u116E\u11AF",
                          "it's",
                          "a\\b",
                          "12.0"};
        storeTexts(cells);
        const Column column = imported(cells, {});
        const Names& levels = column.categories().levels;
        Query query(dialect_, kTable);
        Names expressions{textInSql(query, query.column("x"))};
        for (const std::string& level : levels) expressions.push_back(isLevelInSql(query, expressions[0], level));
        const Results rows = select(query, expressions);
        QCOMPARE(rows.size(), cells.size());
        for (int row = 0; row < countOf(rows); ++row) {
            QCOMPARE(composed(rows[row][0].toString().toStdString()), column.text(row));
            for (int level = 0; level < countOf(levels); ++level)
                QCOMPARE(rows[row][level + 1].toBool(), lowerCase(column.text(row)) == lowerCase(levels[level]));
        }
    }

    void idsLoseAPointZeroThatAllHave() {
        const auto first = [&] {
            Query query(dialect_, kTable);
            return select(query, {textInSql(query, query.column("x"))}).at(0)[0].toString();
        };
        storeTexts({"17850.0", "NaN", "13047.0"});
        QCOMPARE(first(), "17850");
        storeTexts({"17850.0", "13047"});
        QCOMPARE(first(), "17850.0");
        store("DOUBLE PRECISION", {"17850", "0.5"});
        QCOMPARE(first(), "17850");
    }

    void twoHundredInputsFitInOneQuery() {
        constexpr int kInputs = 200;
        Names columns;
        for (int input = 0; input < kInputs; ++input)
            columns.push_back(fmt::format("'{}' AS x{}", input % 10 == 0 ? "1970-01-03" : "$2", input));
        run(fmt::format("CREATE TEMPORARY TABLE {} AS SELECT 0 AS n, {}", kTable, join(columns)));
        Query query(dialect_, kTable);
        Names expressions;
        for (int input = 0; input < kInputs; ++input) {
            const SqlValues read =
                valuesInSql(query, query.column(fmt::format("x{}", input)), input % 10 == 0 ? kDayFirst : kPoint);
            expressions.push_back(fmt::format("CASE WHEN NOT {} THEN {} END", read.unreadable, read.value));
        }
        const Results rows = select(query, expressions);
        QCOMPARE(rows, Results{QVariantList(kInputs, 2.0)});
    }
};

TESSERA_SUITE(CellSqlTest)

}  // namespace tessera

#include "cell_sql_test.moc"
