#include "core/import/import.h"

#include <rapidcheck.h>

#include <QDir>
#include <QStringEncoder>

#include "core/base/statistics.h"
#include "core/files/outputs.h"
#include "core/import/import_params.h"
#include "core/io/csv_writer.h"
#include "tests/support/files.h"
#include "tests/support/suite.h"

namespace tessera {

class ImportTest : public QObject {
    Q_OBJECT

    test::Scratch scratch_;

    Import read(std::string_view text, const Settings& settings = {}) {
        return importFile(scratch_.write("in.csv", text), settings, {});
    }

    std::string spelt(const Table& table) {
        Outputs outputs;
        writeCsv(table, outputs.open(scratch_.path("out.csv")), {});
        outputs.commit();
        return test::contentOf(scratch_.path("out.csv"));
    }

    static std::string manyRows(std::string text, const std::string& row, int count) {
        for (int i = 0; i < count; ++i) text += fmt::format(fmt::runtime(row), i);
        return text;
    }

private Q_SLOTS:
    void convertsEachCase() {
        const QDir cases(TESSERA_SOURCE_DIR "/tests/import/cases");
        const QStringList expected = cases.entryList({"*.expected.csv"});
        QVERIFY(expected.size() > 10);
        for (const QString& name : expected) {
            const Table table =
                importFile(cases.filePath(QString(name).remove(".expected")).toStdString(), {}, {}).table;
            QCOMPARE(spelt(table), test::contentOf(cases.filePath(name).toStdString()));
        }
    }

    void readsFilesAsPeopleSaveThem_data() {
        QTest::addColumn<QByteArray>("text");
        QTest::newRow("bars and old Mac lines") << QByteArray("id|day|spend\ra|2025-03-14|1200.5\rb|2025-03-15|7\r");
        QTest::newRow("aligned") << QByteArray(
            "id   day         spend\na    14.03.2025  1200.5\nb    15.03.2025     7\n");
        QTest::newRow("month names") << QByteArray(
            "id,day,spend\na,\"March 14, 2025\",\"EUR 1,200.50\"\nb,15-Mar-25,7\n");
        QTest::newRow("month first") << QByteArray(
            "id\tday\tspend\na\t3/14/2025 12:00 AM\t1'200.50\nb\t3/15/2025\t+7\n");
        QTest::newRow("totals") << QByteArray(
            "Report;;\n\nid;day;spend\na;14/03/2025;1 200,5 €\nb;15/03/2025;7\n;;\nGrand total;;1207,5\n");
        QTest::newRow("units") << QByteArray(
            "id,day,spend\n,date,EUR\na,2025/3/14,1200.5\nb,2025/3/15,7\nSource: the shop's own records\n");
        QTest::newRow("dashes for units") << QByteArray("id,day,spend\n,-,$\na,2025/3/14,1200.5\nb,2025/3/15,7\n");
        QTest::newRow("pasted exports") << QByteArray(
            "id,day,spend\na,2025-03-14,1200.5\nid,day,spend\nb,2025-03-15,７\n");
        QTest::newRow("hard spaces") << QByteArray("id,day,spend\na\u00A0,2025-03-14,1200.5\n\u00A0b,2025-03-15,7\n");
        QTest::newRow("UTF-16") << QByteArray(QStringEncoder(QStringEncoder::Utf16LE, QStringEncoder::Flag::WriteBom)(
            u"id\tday\tspend\r\na\t2025-03-14\t1200.5\r\nb\t2025-03-15\t7"));
    }

    void readsFilesAsPeopleSaveThem() {
        QFETCH(QByteArray, text);
        QCOMPARE(spelt(read(text.toStdString()).table), "id,day,spend\na,2025-03-14,1200.5\nb,2025-03-15,7\n");
    }

    void eachColumnOfAWideFileGivesItsOwnCellsAsTyped() {
        constexpr int kColumns = 53;
        const auto lineOf = [](const char* pattern) {
            Names cells;
            for (int column = 0; column < kColumns; ++column)
                cells.push_back(fmt::format(fmt::runtime(pattern), column));
            return join(cells, ",") + "\n";
        };
        const Table table = read(lineOf("q{}") + lineOf("{}.50") + lineOf("+{}.0")).table;
        for (int column = kColumns - 1; column >= 0; --column) {
            const Column& cells = table.columns()[column];
            QCOMPARE(cells.numbers()[0], column + 0.5);
            QCOMPARE(cells.original(0) + cells.original(1), fmt::format("{0}.50+{0}.0", column));
        }
    }

    void namesEveryColumn() {
        QCOMPARE(read("a,,A\nx,1,2\n").table.names(), Names({"a", "column_2", "A_2"}));
        QCOMPARE(spelt(read("x,1.5\ny,2\n").table), "column_1,column_2\nx,1.5\ny,2\n");
        QCOMPARE(read("Full name\nAnn Lee\nBo Li\n").table.names(), Names{"Full name"});
    }

    void dropsATotalsRowWithoutALabel() {
        QCOMPARE(read("id,n\na,1\nb,2\nc,4\n,7\n").table.rowCount(), 3);
        QCOMPARE(read("id,flag,a,b,c\nx,1,5,6,7\ny,0,4,3,2\nz,0,9,8,7\n,1,2,3,4\n").table.rowCount(), 4);
    }

    void aFewBadCellsBecomeMissingAndCanBeListed() {
        const Import import = read(manyRows("note,day\n\"two\nlines\",2014/2/29\n", "{},2014/3/31\n", 30));
        const Column& day = import.table.at("day");
        QCOMPARE(day.type(), ColumnType::Date);
        QCOMPARE(day.spelling().badRows, Rows{0});
        QCOMPARE(day.original(0), "2014/2/29");
        QCOMPARE(import.lines[1], 4);
    }

    void aWordThatKeepsComingBackAmongValuesIsAMissingValue() {
        std::string text = "income,visited,children\n";
        for (int i = 0; i < 100; ++i)
            text += i % 5 == 0 ? "refused,Never,more\n" : fmt::format("{},2025-03-14,{}\n", 900 + 37 * i, i % 3);
        const Table table = read(text).table;
        QCOMPARE(table.at("income").type(), ColumnType::Number);
        QCOMPARE(table.at("income").spelling().badRows.size(), 20U);
        QCOMPARE(table.at("visited").type(), ColumnType::Date);
        QCOMPARE(table.at("children").type(), ColumnType::Text);
    }

    void aSpreadsheetsCountOfDaysIsADateUnderSuchAName() {
        QCOMPARE(spelt(read("Order date,Spend to date\n45326,45326\n").table),
                 "Order date,Spend to date\n2024-02-04,45326\n");
    }

    void aShortYearFallsInTheCenturyThatItsColumnSuggests() {
        QCOMPARE(spelt(read("DOB,since,expires\n14/03/45,14/03/48,14/03/31\n15/03/05,15/03/52,15/03/26\n").table),
                 "DOB,since,expires\n1945-03-14,1948-03-14,2031-03-14\n2005-03-15,1952-03-15,2026-03-15\n");
    }

    void theLastLineOfALargeFileStillCounts() {
        const Import import = read(manyRows("invoice,town,day\n", "{},Bath,04/03/2025\n", 100'000) +
                                   "C536379,M\xFCnchen und K\xF6ln,04/25/2025\n");
        QCOMPARE(import.table.at("invoice").type(), ColumnType::Text);
        QCOMPARE(import.table.at("town").text(100'000), "München und Köln");
        QCOMPARE(import.table.at("day").text(0), "2025-04-03");
    }

    void batchesStartAgainWhenAGuessProvesWrong() {
        const std::string path =
            scratch_.write("in.csv", manyRows("n,day\n", "{},04/03/2025\n", 600'000) + "1,04/25/2025\n");
        std::vector<double> days;
        importBatches(path, {}, {"day"}, {}, {}, [&](const Table& batch, bool first) {
            if (first) days.clear();
            std::ranges::copy(batch.at("day").numbers(), std::back_inserter(days));
        });
        QCOMPARE(days.size(), 600'001U);
        QCOMPARE(isoDate(days[0]), "2025-04-03");
    }

    void lineBreaksInQuotesSurviveTheCutsBetweenChunks() {
        const Table table = read(manyRows("n,note\n", "{},\"a\n1,b\nc\"\n", 100'000)).table;
        QCOMPARE(table.at("note").categories().levels, Names{"a\n1,b\nc"});
        QCOMPARE(sumOf(table.at("n").numbers()), 99'999.0 * 50'000);
    }

    void anAmbiguousColumnAsksOnlyWhenItIsUsed() {
        const std::string text = "id;day;spend\na;04/03/2025;1,250\nb;05/03/2025;2,500\n";
        const Table table = read(text).table;
        VERIFY_REFUSED(table.at("day").numbers(), "import.types.day");
        VERIFY_REFUSED(table.at("spend").numbers(), "import.types.spend");
        QCOMPARE(read(text, Settings().setEntry(kImportTypes, "day", "month-first")).table.at("day").text(0),
                 "2025-04-03");
    }

    void idsKeepEveryDigit() {
        QCOMPARE(read("id,n\n17850.0,1\n13047.0,2\n").table.at("id").asIds().text(0), "17850");
        const Column versions = read("id,n\n1.10,1\n1.1,2\n").table.at("id").asIds();
        QCOMPARE(versions.categories().levels, Names({"1.10", "1.1"}));
    }

    void refusesWhatItCannotPlace() {
        VERIFY_REFUSED(read(""), "empty");
        VERIFY_REFUSED(read("a,b\n1,2\n3,4,5\n6,7\n"), "Line 3");
        VERIFY_REFUSED(read("a,b\n1,2\n3,\"open\n6,7\n"), "quote on line 3");
        VERIFY_REFUSED(read("a,b\n1,2\n3," + std::string(2 << 20, 'x') + "\n"), "limit of 1 MB");
        VERIFY_REFUSED(read(manyRows("", "c{},", 6000) + "\n"), "the limit is 5,000");
        VERIFY_REFUSED(read("PK\x03\x04 and then nothing"), "damaged");
        VERIFY_REFUSED(importFile(scratch_.path("absent.csv"), {}, {}), "There is no file");
    }

    void readsTheLargestSheetWithItsStyles() {
        const Import import = importFile(TESSERA_SOURCE_DIR "/tests/import/workbook.xlsx", {}, {});
        QCOMPARE(import.sheets, Names({"Notes", "Customers"}));
        QCOMPARE(spelt(import.table),
                 "id,joined,spend,note\n00042,2024-02-29,0.3,a & b\n00007,2025-01-02 "
                 "13:30:00,,'=text\n00100,2023-12-31,-5,\n");
    }

    void workbooksMatchTheirCsvExports() {
        const std::string folder = test::sharedFile("data/marketing/").toStdString();
        SKIP_WITHOUT(folder.c_str());
        QCOMPARE(spelt(importFile(folder + "EastWestAirlines.xlsx", {}, {}).table),
                 spelt(importFile(folder + "EastWestAirlines.csv", {}, {}).table));
        const Table store = importFile(folder + "Superstore.xls", {}, {}).table;
        QCOMPARE(store.at("Order Date").type(), ColumnType::Date);
        COMPARE_NEAR(sumOf(store.at("Sales").numbers()),
                     sumOf(importFile(folder + "Superstore_european.csv", {}, {}).table.at("Sales").numbers()), 0.01);
    }

    void textNeverRunsInASpreadsheet() {
        QCOMPARE(spelt(Table({Column::ofTexts("@x", {"=1+1", "-2+3", "+4915", "-7", " =A1"})})),
                 "'@x\n'=1+1\n'-2+3\n+4915\n-7\n' =A1\n");
    }

    void whatIsWrittenReadsBack() {
        QVERIFY(rc::check([&] {
            const auto numbers = *rc::gen::nonEmpty<std::vector<double>>();
            Names texts;
            while (texts.size() < numbers.size())
                texts.push_back(
                    "x" + *rc::gen::container<std::string>(rc::gen::elementOf(std::string("ab,;\t\"\n '"))) + "y");
            const Table table({Column::ofTexts("text", texts), Column::ofNumbers("number", numbers),
                               Column::ofTexts("end", Names(texts.size(), "z"))});
            const Settings plain =
                Settings().parse(kImportSeparator, "comma").setEntry(kImportTypes, "number", "decimal-point");
            const Table back = read(spelt(table), plain).table;
            RC_ASSERT(std::ranges::equal(back.at("number").numbers(), numbers));
            for (int row = 0; row < countOf(texts); ++row) RC_ASSERT(back.at("text").text(row) == texts[row]);
        }));
    }
};

TESSERA_SUITE(ImportTest)

}  // namespace tessera

#include "import_test.moc"
