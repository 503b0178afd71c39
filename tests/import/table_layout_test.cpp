#include "core/base/random.h"
#include "core/base/statistics.h"
#include "core/import/import.h"
#include "core/import/import_params.h"
#include "tests/support/files.h"
#include "tests/support/suite.h"

namespace tessera {

/// Totals, headers of several rows, and quotes that enclose nothing.
class TableLayoutTest : public QObject {
    Q_OBJECT

    test::Scratch scratch_;

    std::string file(std::string_view text) { return scratch_.write("in.csv", text); }
    Import read(std::string_view text, const Settings& settings = {}) { return importFile(file(text), settings, {}); }
    static Import readFault(const std::string& name) { return importFile(test::faultFile(name), {}, {}); }

    static std::string noticeText(const Notices& notices, const std::string& code) {
        const auto found = std::ranges::find(notices, code, &Notice::code);
        return found == notices.end() ? "" : found->text;
    }

    /// Whole or in batches, the file has so many rows and no bad cell.
    static void hasRows(const std::string& path, Index rows) {
        const Import import = importFile(path, {}, {});
        QCOMPARE(import.table.rowCount(), rows);
        QCOMPARE(noticeText(import.notices, "bad-cells"), "");
        const Column& first = import.table.columns()[0];
        Index batched = 0;
        ColumnType type = ColumnType::Text;
        const Notices notices = importBatches(path, {}, {first.name()}, {}, {}, [&](const Table& batch, bool start) {
            batched = (start ? 0 : batched) + batch.rowCount();
            type = batch.columns()[0].type();
        });
        QCOMPARE(batched, rows);
        QCOMPARE(type, first.type());
        QVERIFY(notices == import.notices);
    }

    /// Customers with visits and spend in groups, and each kind of row in its own pattern.
    struct Report {
        std::string header = "id,visits,spend";
        /// They take a number, the visits, the spend, the mean visits and the count.
        std::string row = "C{0},{1},{2:.2f}";
        std::string first;
        std::string above;
        std::string below;
        std::string last;
        std::vector<int> groups{30};

        std::string text() const {
            const auto line = [](const std::string& pattern, int number, int visits, double spend, int count) {
                return pattern.empty()
                           ? ""
                           : fmt::format(fmt::runtime(pattern), number, visits, spend, toReal(visits) / count, count) +
                                 "\n";
            };
            Random random(1);
            std::string body;
            int rows = 0;
            int allVisits = 0;
            double allSpend = 0;
            for (const int size : groups) {
                std::string members;
                int visits = 0;
                double spend = 0;
                for (int i = 0; i < size; ++i) {
                    const int ownVisits = 1 + random.below(20);
                    const double ownSpend = 900 * random.uniform();
                    members += line(row, 1000 + rows++, ownVisits, ownSpend, 1);
                    visits += ownVisits;
                    spend += ownSpend;
                }
                body += line(above, rows, visits, spend, size) + members + line(below, rows, visits, spend, size);
                allVisits += visits;
                allSpend += spend;
            }
            return header + "\n" + line(first, 0, allVisits, allSpend, rows) + body +
                   line(last, 0, allVisits, allSpend, rows);
        }
    };

private Q_SLOTS:
    void leavesOutTheTotalsOfExports() {
        for (const char* name : {"totals-row-german.xlsx", "totals-row-chinese.xlsx", "subtotals.xlsx"}) {
            hasRows(test::faultFile(name), 60);
            COMPARE_NEAR(sumOf(readFault(name).table.columns().back().numbers()), 93760.39, 0.005);
        }
        for (const char* name : {"ga4-total-first.csv", "ga4-grand-total.csv"}) {
            hasRows(test::faultFile(name), 40);
            QCOMPARE(sumOf(readFault(name).table.at("Purchase revenue").numbers()), 10878.0);
            QVERIFY(noticeText(readFault(name).notices, "totals-left-out").ends_with("(line 8)."));
        }
    }

    void knowsATotalByItsSums_data() {
        QTest::addColumn<QByteArray>("text");
        QTest::addColumn<int>("rows");
        const auto add = [](const char* name, const Report& report) {
            QTest::newRow(name) << QByteArray::fromStdString(report.text())
                                << std::reduce(report.groups.begin(), report.groups.end());
        };
        add("unknown word", {.last = "Yhteensä,{1},{2:.2f}"});
        add("first", {.first = "Σύνολο,{1},{2:.2f}"});
        add("both ends", {.first = "Alle,{1},{2:.2f}", .last = "Alle,{1},{2:.2f}"});
        add("rounded, beside an average", {.last = "Összesen,{3:.1f},{2:.0f}"});
        add("beside a count", {.last = "{4} kunder,{4},{2:.2f}"});
        add("then an average", {.last = "Celkem,{1},{2:.2f}\nPrůměr,{3:.4f},"});
        add("among numbered ids", {.row = "{0},{1},{2:.2f}", .last = "Kopā,{1},{2:.2f}", .groups = {3}});
        add("among dates", {.row = "2025-03-14,{1},{2:.2f}", .first = "Kaikki,{1},{2:.2f}", .groups = {3}});
        add("among names", {.row = "Ann,{1},{2:.2f}", .last = "Iš viso,{1},{2:.2f}"});
        add("surplus label", {.last = ",{1},{2:.2f},Jumlah"});
        add("below groups", {.below = "Mellomsum,{1},{2:.2f}", .last = "I alt,{1},{2:.2f}", .groups = {5, 1, 9, 2}});
        add("below two groups", {.below = ",{1},{2:.2f}", .last = "I alt,{1},{2:.2f}", .groups = {5, 7}});
        add("above groups", {.first = "Alt,{1},{2:.2f}", .above = "Nord,{1},{2:.2f}", .groups = {1, 6, 9, 2}});
        add("pivot table", {.above = "Nord,{1},{2:.2f}", .last = "Grand Total,{1},{2:.2f}", .groups = {4, 6, 9}});
        add("labels like ids", {.below = "G{0},{1},{2:.2f}", .groups = {12, 20, 9}});
        add("one group lacks it", {.last = "Väli,{1},{2:.2f}\nC1,2,3.50\nC2,4,8.25", .groups = {30}});
        add("many blocks", {.row = "C{0:0>120},{1},{2:.2f}",
                            .first = ",{1},{2:.2f},Alles",
                            .below = "Teil,{1},{2:.2f}",
                            .groups = {40'000, 3, 40'000}});
    }

    void knowsATotalByItsSums() {
        QFETCH(QByteArray, text);
        QFETCH(int, rows);
        hasRows(file(text.toStdString()), rows + (text.endsWith("8.25\n") ? 2 : 0));
    }

    void findsTotalsOfSubtotals() {
        hasRows(file("land;kunde;umsatz\nDE;K1;1.200,50\nDE;K2;310,25\nDE;K3;77,10\nNord;;1.587,85\nDE;K4;45,99\nDE;K5;"
                     "812,00\n"
                     "Süd;;857,99\nDE;;2.445,84\nAT;K6;19,90\nAT;K7;640,45\nWien;;660,35\nAT;K8;5,55\nTirol;;5,55\n"
                     "AT;;665,90\nAlle;;3.111,74\n"),
                8);
    }

    void aCountThatAddsUpEarlyEndsNoGroup() {
        hasRows(file("id,spend,flag\nΣ,900.75,3\nΣ,300.25,2\n51,100.10,1\n52,80.05,0\n53,120.10,1\n"
                     "Σ,600.50,1\n54,250.20,0\n55,350.30,1\n"),
                5);
    }

    void aTotalsLabelLeavesTheColumnItsType() {
        const Report report{.row = "{0},{1},{2:.2f}", .first = "Q1 2025,{1},{2:.2f}", .groups = {4}};
        QCOMPARE(read(report.text()).table.at("id").type(), ColumnType::Number);
        QCOMPARE(read(report.text(), Settings().set(kImportKeepFooter, true)).table.rowCount(), 5);
    }

    void keepsACustomerWhoEqualsASumByChance() {
        hasRows(file("id,orders,returns\nC1,1,0\nC2,2,1\nC3,3,1\nC4,6,2\n"), 4);
        hasRows(file("name,orders\nSuma,6\nBo,1\nCy,2\nDi,3\n"), 4);
        hasRows(
            file("customer,day,quantity,amount\nC1,2025-03-14,1,9.99\nC2,2025-03-15,1,9.99\nC3,2025-03-16,2,19.98\n"),
            3);
        hasRows(file("customer,amount\n7,120.55\n7,-120.55\n8,35.25\n9,35.25\n"), 4);
        Random random(1);
        for (int trial = 0; trial < 300; ++trial) {
            const int rows = 3 + random.below(25);
            std::string text = "id,town,flag,children\n";
            for (int row = 0; row < rows; ++row) {
                text += fmt::format("{}{},{},{},{}\n", trial % 2 == 0 ? "C" : "", 100 + row,
                                    random.chance(0.3) ? "" : "Bath", random.below(2), random.below(3));
            }
            QVERIFY2(read(text).table.rowCount() == rows, text.c_str());
        }
    }

    void aSurplusCellOfNoTotalIsStillBroken() {
        const std::string text = "id,town,n\na,Bath,1\nb,,5,oops\nc,York,9\nd,Ely,3\n";
        VERIFY_REFUSED(read(text), "Line 3");
        QCOMPARE(read(text, Settings().set(kImportSkipBroken, true)).table.rowCount(), 3);
    }

    void readsTheHeadersOfSurveyTools() {
        for (const char* name :
             {"qualtrics-three-headers.csv", "surveymonkey-two-headers.csv", "merged-header-years.xlsx"})
            hasRows(test::faultFile(name), 60);
        const Table qualtrics = readFault("qualtrics-three-headers.csv").table;
        QCOMPARE(qualtrics.at("Q1").spelling().label, "Price matters to me");
        QCOMPARE(qualtrics.at("Q1").type(), ColumnType::Number);
        const Table monkey = readFault("surveymonkey-two-headers.csv").table;
        QCOMPARE(monkey.names(), Names({"Respondent ID", "Start Date", "Have you bought from us?",
                                        "Where do you buy? Email", "Where do you buy? Shop", "Where do you buy? App",
                                        "How much do these matter? Price", "How much do these matter? Quality"}));
        QCOMPARE(monkey.columns()[4].spelling().label, "Where do you buy?");
        const Table years = readFault("merged-header-years.xlsx").table;
        QCOMPARE(years.names()[2], years.columns()[1].spelling().label + " 2024");
    }

    void joinsStackedHeadings_data() {
        QTest::addColumn<QByteArray>("header");
        QTest::newRow("blank after the first") << QByteArray("id,Umsatz,,Käufe,\n,2023,2024,2023,2024\n");
        QTest::newRow("filled") << QByteArray("id,Umsatz,Umsatz,Käufe,Käufe\nid,2023,2024,2023,2024\n");
        QTest::newRow("id below") << QByteArray(",Umsatz,,Käufe,\nid,2023,2024,2023,2024\n");
        QTest::newRow("pandas") << QByteArray(",Umsatz,Umsatz,Käufe,Käufe\n,2023,2024,2023,2024\nid,,,,\n");
        QTest::newRow("under a merged title")
            << QByteArray("Shop,Shop,Shop,Shop,Shop\nid,Umsatz,,Käufe,\n,2023,2024,2023,2024\n");
    }

    void joinsStackedHeadings() {
        QFETCH(QByteArray, header);
        const Table table = read(header.toStdString() + "a,10.5,20,1,2\nb,7,80.25,3,9\nc,31,4,6,5\n").table;
        QCOMPARE(table.names(), Names({"id", "Umsatz 2023", "Umsatz 2024", "Käufe 2023", "Käufe 2024"}));
        QCOMPARE(table.rowCount(), 3);
    }

    void readsOtherHeadersOfSeveralRows() {
        const std::string rows = "a,10.5,20,1,2\nb,7,80.25,3,9\nc,31,4,6,5\n";
        QCOMPARE(read("id,2023,,2024,\n,web,shop,web,shop\n" + rows).table.names()[4], "2024 shop");
        QCOMPARE(read("id,Sales,,,\n,EU,,US,\n,web,shop,web,shop\n" + rows).table.names()[4], "Sales US shop");
        const Table words = read("Id,¿Dónde?,¿Cuándo?\n,Respuesta,Respuesta\nR1,web,hoy\nR2,tienda,ayer\n").table;
        QCOMPARE(words.rowCount(), 2);
        const Table tagged = read(
                                 "Id,Q1\nAntwort-ID,\"Von 1 bis 10,\nwie "
                                 "gut?\"\n{\"ImportId\":\"id\"},{\"ImportId\":\"QID1\"}\nR1,gut\n")
                                 .table;
        QCOMPARE(tagged.rowCount(), 1);
        QCOMPARE(tagged.at("Q1").spelling().label, "Von 1 bis 10,\nwie gut?");
    }

    void oneRowThatNamesEveryColumnIsTheHeader() {
        const std::string table = "id,age,town,spend,visits\na,30,Bath,5.5,2\nb,41,York,9,7\n";
        for (const char* above :
             {",Person,,Buying,\n", "Who,Who,Who,Buying,Buying\n", "Report,Report,Report,Report,Report\n"})
            QCOMPARE(read(above + table).table.names(), Names({"id", "age", "town", "spend", "visits"}));
        QCOMPARE(read("id,n,n\n,4,9\nb,2,7\nc,1,1\n").table.rowCount(), 3);
        QCOMPARE(read("id,joined,\na,2021,2022\nb,2020,2024\nc,2019,2023\n").table.rowCount(), 3);
    }

    void aQuoteThatEnclosesNothingSwallowsNoRows() {
        hasRows(test::faultFile("leading-quote.tsv"), 60);
        QCOMPARE(readFault("leading-quote.tsv").table.at("name").text(4), "\"Buddy\" Holly");
        for (const char* separator : {",", ";", "\t", "|"}) {
            for (const char* name : {"\"Buddy\" Holly", "\"Buddy", "\"Bud\"dy"}) {
                for (const char* later : {"Ann", "Cafe \"Roma\"", "5 ft 11\"", "\"Di\""}) {
                    const std::string text =
                        fmt::format("id,name,age\n1,Al,30\n2,{},41\n3,{},52\n4,Bo,63\n5,Cy,24\n", name, later);
                    const Import import = read(replaced(text, ",", separator));
                    QCOMPARE(import.table.rowCount(), 5);
                    QCOMPARE(import.table.at("name").text(1), name);
                    QVERIFY(noticeText(import.notices, "loose-quotes").ends_with("(line 3)."));
                }
            }
        }
        QCOMPARE(read("a,b,c\n\"Buddy\" Holly,5,Cafe \"Roma\"\nx,6,y\n").table.at("b").text(0), "5");
    }

    void quotesStillEncloseLineBreaksAndCarelessQuotes() {
        QCOMPARE(read("note,n,end\n\"a,b,c\nd,e,f\ng,h,i\nj\",5,z\nk,6,z\n").table.rowCount(), 2);
        const Table table = read(
                                "id,note,n\n1,\"Flat 2, 12 Main St\nBath, UK\",5\n2,\"say \"hi\" to Al, Bo\",6\n"
                                "3,\"12\" pipe, steel\",7\n4, \"a \"\"b\"\"\" ,8\n")
                                .table;
        QCOMPARE(table.at("note").categories().levels,
                 Names({"Flat 2, 12 Main St\nBath, UK", "say \"hi\" to Al, Bo", "12\" pipe, steel", "a \"b\""}));
    }
};

TESSERA_SUITE(TableLayoutTest)

}  // namespace tessera

#include "table_layout_test.moc"
