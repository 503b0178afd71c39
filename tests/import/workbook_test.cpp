#include "core/base/statistics.h"
#include "core/import/import.h"
#include "core/import/import_params.h"
#include "tests/import/sources.h"
#include "tests/support/files.h"
#include "tests/support/suite.h"

namespace tessera {

class WorkbookTest : public QObject {
    Q_OBJECT

    test::Scratch scratch_;

    std::string book(const std::vector<test::SheetSketch>& sheets, const QString& format = "General") {
        return scratch_.write("book.xlsx", test::xlsxBytes(sheets, format));
    }

    static Table faulty(const std::string& name, const Settings& settings = {}) {
        return importFile(test::faultFile(name), settings, {}).table;
    }

    static QString faultyRow(const std::string& name, int row) {
        return QString::fromStdString(test::rowsOfSource(test::faultFile(name)).at(row));
    }

    static Settings stacking() { return Settings().set(kImportStack, true); }

private Q_SLOTS:
    void aLongSheetReadsAsItsTextDoes() {
        const test::Scratch scratch;
        Names rows{"Sales by customer", "", "id|town|spend"};
        std::string text = "id,town,spend\n";
        double total = 0;
        for (int row = 0; row < 40'000; ++row) {
            const std::string spend = row == 30'000 ? "12x" : std::to_string(5 + row % 97);
            total += plainNumber(spend).value_or(0);
            rows.push_back(fmt::format("c{}|t{}|{}", row, row % 7, spend));
            text += replaced(rows.back(), "|", ",") + "\n";
        }
        rows.push_back(fmt::format("Total||{}", total));
        QStringList sheet;
        for (const std::string& row : rows) sheet.append(QString::fromStdString(row));
        const std::string book = scratch.write("long.xlsx", test::xlsxBytes({{"S", sheet}}));

        const Import import = importFile(book, {}, {});
        const Table plain = importFile(scratch.write("long.csv", text), {}, {}).table;
        QCOMPARE(import.table.names(), plain.names());
        for (const Column& column : plain.columns()) {
            QCOMPARE(import.table.at(column.name()).originals().levels, column.originals().levels);
            QCOMPARE(import.table.at(column.name()).originals().codes, column.originals().codes);
        }
        QCOMPARE(import.lines[import.table.at("spend").spelling().badRows.at(0)], 30'004);
    }

    void aMergedCellFillsItsRows() {
        const Table table = faulty("merged-rows-pandas.xlsx");
        const Column& group = table.columns()[0];
        QCOMPARE(table.rowCount(), 60);
        QCOMPARE(group.categories().levels.size(), 3U);
        for (int row = 0; row < 60; ++row) QCOMPARE(group.text(row), group.text(row - row % 20));
    }

    void aMergedCellFillsDownAndAcross() {
        QCOMPARE(test::textOfSource(book({{"S", {"|id|home|work", "|a|Bath|", "|b||", "|c|York|Hull"}, {"C2:D3"}}})),
                 "id|home|work\na|Bath|Bath\nb|Bath|Bath\nc|York|Hull");
        QCOMPARE(test::textOfSource(book({{"S", {"x|y|z", "1|2|3", "4||5"}, {"A3:B3"}}})), "x|y|z\n1|2|3\n4|4|5");
        QCOMPARE(faultyRow("merged-header-years.xlsx", 0).split('|').count(""), 0);
    }

    void mergedTitlesTotalsAndNotesStayOneCell() {
        const QStringList rows{"Report||||May", "area|id|x|y|z", "N|a|1|2|3", "Total||1|2|3", "|From our records"};
        QCOMPARE(test::textOfSource(book({{"S", rows, {"A1:D1", "A4:B4", "B5:E5"}}})), rows.join('\n') + "|||");
    }

    void cellsMergedForSpaceAreNotDoubled() {
        const QStringList rows{"n|id||m", "1|a||2", "|||", "3|b||4"};
        QCOMPARE(test::textOfSource(book({{"S", rows, {"B1:C1", "A2:A3", "B2:C3", "B4:XFD1048576"}}})),
                 rows.join('\n'));
    }

    void aVisibleSheetWins() {
        QCOMPARE(faultyRow("hidden-sheet.xlsx", 1), "1001|70|10|114.12|2019-01-17|North");
        QVERIFY(test::noticeOfSource(test::faultFile("hidden-sheet.xlsx"), "sheet-read").contains("\"Customers\""));
        const std::string path = book({{"Old", {"id|n", "a|1", "b|2"}, {}, "veryHidden"}, {"New", {"id|n", "c|3"}}});
        QCOMPARE(test::textOfSource(path), "id|n\nc|3");
        QCOMPARE(test::textOfSource(path, stacking()), "id|n\nc|3");
        QCOMPARE(test::rowsOfSource(path, Settings().parse(kImportSheet, "old")).size(), 3U);
        QCOMPARE(test::textOfSource(book({{"Empty"}, {"Data", {"id|n", "a|1"}, {}, "hidden"}})), "id|n\na|1");
    }

    void likeSheetsAreAQuestion() {
        VERIFY_REFUSED(faulty("two-sheets.xlsx"), "like-sheets import.sheet=2023 import.sheet=2024 import.stack=true");
        const Index first = faulty("two-sheets.xlsx", Settings().parse(kImportSheet, "2023")).rowCount();
        const Index second = faulty("two-sheets.xlsx", Settings().parse(kImportSheet, "2024")).rowCount();
        const Table both = faulty("two-sheets.xlsx", stacking());
        QCOMPARE(both.rowCount(), first + second);
        QCOMPARE(both.at("sheet").categories().levels, Names({"2023", "2024"}));
    }

    void stackingMatchesColumnsByName() {
        const std::string path = book({{"Nord", {"Kunden 2024", "Nr|Alter|Umsatz", "a|30|5", "b|40|7", "Summe||12"}},
                                       {"Info", {"Feld|Inhalt", "Nr|Nummer"}},
                                       {"Süd", {"UMSATZ|Nr|Sheet|Alter", "9|c|x|50"}}});
        VERIFY_REFUSED(importFile(path, {}, {}), "import.sheet=Nord import.sheet=Süd");
        QCOMPARE(test::textOfSource(path, stacking()),
                 "Nr|Alter|Umsatz|Sheet|sheet_2\na|30|5||Nord\nb|40|7||Nord\nc|50|9|x|Süd");
    }

    void sheetsThatShareAKeyOrAreEmptyAreNoQuestion() {
        const std::string path = book({{"People", {"id|age|spend", "a|30|5", "b|40|7"}},
                                       {"Returns", {"id|reason", "a|late"}},
                                       {"Template", {"id|age|spend"}}});
        QCOMPARE(importFile(path, {}, {}).table.rowCount(), 2);
        VERIFY_REFUSED(importFile(path, Settings().parse(kImportSheet, "Other"), {}), "import.sheet=Returns");
        QCOMPARE(test::noticeOfSource(book({{"S", {"id|n", "a|1"}}}), "sheet-read"), "");
    }

    void xlsGivesWhatASpreadsheetShows() {
        QCOMPARE(faultyRow("formulas.xls", 2), "C1001|68|3|26.68|80.04");
        QCOMPARE(faultyRow("error-cells.xls", 2), "C1002|56|#N/A");
        QVERIFY(faulty("error-cells.xls").at("revenue").isMissing(1));
        QCOMPARE(faultyRow("unit-formats.xls", 2), "C1002|5|1074|1225.28|790.09|1.1");
        QCOMPARE(sumOf(faulty("embedded-chart.xls").at("revenue").numbers()), 10.5 * 30 * 31 / 2);
    }

    void xlsHasMergedCellsHiddenSheetsAndFormats() {
        QCOMPARE(
            test::textOfSource(test::madeFile("merged-and-hidden.xls")),
            "Kunden nach Gebiet||||\nGebiet|Nummer|Seit|Gewicht|Aktiv\nSüd|00007|2024-02-26|-3|TRUE\n"
            "Süd|00008|2024-02-27|0.07|FALSE\n東|00009|2024-02-28|1.5|TRUE\n東|00010|2024-02-29|1234567.891|FALSE");
    }

    void xlsReadsEveryKindOfCellRecord() {
        QCOMPARE(test::textOfSource(test::madeFile("records.xls")),
                 "ab東京|rich|end\nGold|TRUE|#DIV/0!\n-5|12.34|1.5\nafter||#REF!");
        QCOMPARE(test::textOfSource(test::madeFile("excel-95.xls")), "Дата\n2023-03-15");
    }

    void aDamagedXlsIsReadOrRefused() {
        const std::string sound = test::contentOf(test::madeFile("records.xls"));
        constexpr std::size_t kContainerHeader = 512;
        int refused = 0;
        for (std::size_t place = 0; place < 2 * kContainerHeader; ++place) {
            std::string bytes = sound;
            bytes[place] = static_cast<char>(~bytes[place]);
            try {
                openSource(scratch_.write("damaged.xls", bytes), {}, {}, {});
            } catch (const InputError&) {
                ++refused;
            }
        }
        QVERIFY(refused > 50);
        VERIFY_REFUSED(importFile(scratch_.write("cut.xls", sound.substr(0, 700)), {}, {}), "damaged-workbook");
    }

    void anXlsCellBeyondTheLastColumnIsDamage() {
        std::string bytes = test::contentOf(test::madeFile("records.xls"));
        // A record of one logical value: its type and length, its row, and then its column's low and high byte.
        constexpr std::size_t kColumnsHighByte = 7;
        bytes.at(bytes.find("\x05\x02\x08") + kColumnsHighByte) = 1;
        VERIFY_REFUSED(importFile(scratch_.write("wide.xls", bytes), {}, {}), "damaged-workbook");
    }

    void xlsxGivesWhatASpreadsheetShows() {
        QCOMPARE(faultyRow("padded-accounting-format.xlsx", 2), "C1001|37|25|1010.06");
        // The format 32 shows only hours and minutes.
        const QString date = "|2023-03-15";
        QCOMPARE(faultyRow("east-asian-dates.xlsx", 1), "C0" + date.repeated(3) + "|45000" + date.repeated(9));
        QCOMPARE(test::textOfSource(test::faultFile("escapes.xlsx")),
                 "Customer ID|Net_x0020_Spend|name|card\nA_x0041_|1.5|東京|123456789012345000\n"
                 "B|2.5|Gold|987654321098765000\nC|3.5|one\ntwo|4111111111111110");
        for (const char* name : {"styles2-part.xlsx", "workbook2-part.xlsx", "module-sheet.xlsx"})
            QCOMPARE(faultyRow(name, 1), "C1|2023-03-16|10.5");
    }

    void onlyADateFormatMakesADate() {
        const auto shown = [&](const char* format) {
            return test::textOfSource(book({{"S", {"<c><v>45000</v></c>"}}}, format));
        };
        for (const char* format : {"#,##0_D_K_K", "0 \"days\"", "[Red]0.0\\d", "[$DKK] 0", "0.00 DM", "Standard",
                                   "[mm]", "h:mm AM/PM", "0.0E+00", "*d0"})
            QCOMPARE(format + shown(format), format + QString("45000"));
        for (const char* format :
             {"[$-411]ggge\"年\"m\"月\"", "yyyy-mm-dd hh:mm:ss.000", "[$-F800]dddd;@", "MM", "[=0]\"\";d/m"})
            QCOMPARE(format + shown(format), format + QString("2023-03-15"));
    }

    void textAndLongNumbersComeBackAsTyped() {
        QCOMPARE(test::textOfSource(
                     book({{"S", {"a_x000D_\nb|_xD83D__xDE00_|max_x_1|<c><v>12345678901234567891</v></c>"}}})),
                 "a\nb|😀|max_x_1|12345678901234567891");
    }

    void formulasWithoutResultsAreRefused() {
        VERIFY_REFUSED(faulty("formulas-without-values.xlsx"), "formulas-without-values import.blank_formulas=true");
        VERIFY_REFUSED(importFile(test::madeFile("uncalculated.xls"), {}, {}), "without their results");
        const std::string zeros = book({{"S", {"id|n", "a|<c><f>1+1</f><v>0</v></c>", "b|<c><f>1+2</f><v>0</v></c>"}}});
        VERIFY_REFUSED(importFile(zeros, {}, {}), "has 2 formulas");
        QCOMPARE(test::textOfSource(zeros, Settings().set(kImportBlankFormulas, true)), "id|n\na|\nb|");
    }

    void calculatedBlanksAndAnUncalculatedTotalAreNoQuestion() {
        const std::string results =
            book({{"S", {"id|n", "a|<c t='str'><f>B9</f><v/></c>", "b|<c><f>1-1</f><v>0</v></c>"}}});
        QCOMPARE(test::textOfSource(results), "id|n\na|\nb|0");
        const std::string total = book({{"S", {"id|n", "a|1", "b|2", "Total|<c><f>SUM(B2:B3)</f></c>"}}});
        QCOMPARE(importFile(total, {}, {}).table.rowCount(), 2);
    }

    void aPasswordIsNamed() {
        for (const char* name : {"password.xls", "password.xlsx"}) {
            VERIFY_REFUSED(importFile(test::madeFile(name), {}, {}), "protected by a password");
        }
    }
};

TESSERA_SUITE(WorkbookTest)

}  // namespace tessera

#include "workbook_test.moc"
