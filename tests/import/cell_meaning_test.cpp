#include <cmath>

#include "core/base/statistics.h"
#include "core/import/cell_value.h"
#include "core/import/import.h"
#include "core/import/import_params.h"
#include "tests/support/files.h"
#include "tests/support/suite.h"

namespace tessera {

class CellMeaningTest : public QObject {
    Q_OBJECT

    test::Scratch scratch_;

    static Column ofFault(const std::string& file, const std::string& name, const ImportOptions& options = {}) {
        return importFile(test::faultFile(file), {}, {}, options).table.at(name);
    }

    /// The cells, given between bars, as the column of a file.
    Column read(const std::string& name, std::string_view cells, char separator = ',', const Settings& settings = {},
                const ImportOptions& options = {}) {
        std::string text = fmt::format("who{0}{1}{0}note\n", separator, name);
        for (const std::string& cell : split(cells, '|')) text += fmt::format("a{0}\"{1}\"{0}b\n", separator, cell);
        return importFile(scratch_.write("in.csv", text), settings, {}, options).table.at(name);
    }

    /// Its type and its cells, or "asks".
    static std::string shown(const Column& column) {
        if (!column.spelling().ambiguity.empty()) return "asks";
        Names cells;
        for (Index row = 0; row < column.size(); ++row) cells.push_back(column.text(row));
        return (column.type() == ColumnType::Text ? "text " : "") + join(cells, "|");
    }

    static ImportOptions studiedAs(const Column& column) {
        return {.studied = {{lowerCase(column.name()), column.spelling().format}}};
    }

private Q_SLOTS:
    void readsAColumnByItsCellsAndItsName_data() {
        QTest::addColumn<QString>("name");
        QTest::addColumn<QString>("cells");
        QTest::addColumn<QString>("expected");
        const auto row = [](const char* name, const char* cells, const char* expected = nullptr) {
            QTest::addRow("%s: %s", name, cells)
                << QString(name) << QString(cells) << (expected ? QString(expected) : QString("text ") + cells);
        };
        row("Betrag", "12,50|'-1.300,25|'-7", "12.5|-1300.25|-7");
        row("net", "'-$5.00|$7.25|'+3.50", "-5|7.25|3.5");
        row("account", "'00123|'00456|'789");
        row("Preis", "5,-|12,50 €|Rs.7", "5|12.5|7");

        row("followers", "950|1.2K|3M|2.5B", "950|1200|3000000|2500000000");
        row("Umsatz", "1,2 Mio. €|30k€|800", "1200000|30000|800");
        row("deal", "£5m|$1.5bn|(2k)", "5000000|1500000000|-2000");
        row("screen", "4K|8K|4K|2K");
        row("size", "5M|10M|5M|20M");
        row("height", "1.8m|1.65m|1.7m");
        row("item", "85123|85124K|22752|21730|71053|84406");

        row("order_ts", "1736078400123|1736683200000", "2025-01-05 12:00:00|2025-01-12 12:00:00");
        row("Zeitstempel", "1736078400000000|946684800000000", "2025-01-05 12:00:00|2000-01-01");
        row("date", "1736078400.25|1736683200.5", "2025-01-05 12:00:00|2025-01-12 12:00:00");
        row("login_id", "1736078400|1736683200", "1736078400|1736683200");
        row("created_by", "1736078400|1736683200", "1736078400|1736683200");
        row("day phone", "1736078400|1736683200", "1736078400|1736683200");
        row("time", "120|86400", "120|86400");

        row("x", "12.500 €|900 €|7.250 €", "asks");
        row("importe", "130.990|15.000|990", "asks");
        row("weight", "1.250|12.375", "1.25|12.375");
        row("amount", "130.990|15.5", "130.99|15.5");
        row("amount", "$1,200|$900", "1200|900");

        row("Q4", "2|1,4|3|2,3", "asks");
        row("brands", "12|3,11|7|10,2", "asks");
        row("Q5", "1|2|1,3|2,3|3|1|1,2,4|4");
        row("stars", "4,5|3|2,5|5", "4.5|3|2.5|5");
        row("grade", "4,2|3,0|2,7", "4.2|3|2.7");

        row("visitor", "1234567890.1712345670|756598498.1709698191");
        row("client id", "12.12345678901234567891|12.12345678901234567892");
        row("x", "0.30000000000000004|1234567.1234567892", "0.30000000000000004|1234567.1234567892");
        row("x", "33.3333333333333333|2.5000000000000000", "33.333333333333336|2.5");

        row("Geburtsdatum", "14.03.27|15.03.33|16.03.61|17.03.04", "1927-03-14|1933-03-15|1961-03-16|2004-03-17");
        row("born", "14/03/28|14/03/2028|14/03/31|14/03/90", "1928-03-14|2028-03-14|1931-03-14|1990-03-14");
        row("dob", "14/03/19|14/03/21|14/03/23|14/03/60", "2019-03-14|2021-03-14|2023-03-14|1960-03-14");
        row("x", "14/03/28|14/03/41|14/03/55|14/03/97", "1928-03-14|1941-03-14|1955-03-14|1997-03-14");
        row("expires", "14/03/28|14/03/41|14/03/55", "2028-03-14|2041-03-14|2055-03-14");
        row("joined", "14/03/60|14/03/21|14/03/25", "1960-03-14|2021-03-14|2025-03-14");

        row("town", "Sa\u0303o Paulo|S\u00E3o Paulo", "text S\u00E3o Paulo|S\u00E3o Paulo");
        row("town", "\u1109\u1165\u110B\u116E\u11AF|서울", "text 서울|서울");

        row("price", "MXN 120|85 ZAR", "120|85");
        row("list", "TOP 10|TOP 40");
        row("article", "PEN001|PEN002");
    }

    void readsAColumnByItsCellsAndItsName() {
        QFETCH(QString, name);
        QFETCH(QString, cells);
        QFETCH(QString, expected);
        QCOMPARE(QString::fromStdString(shown(read(name.toStdString(), cells.toStdString()))), expected);
    }

    void aGuardedRefundIsANumber() { QCOMPARE(sumOf(ofFault("apostrophe-refunds.csv", "amount").numbers()), 7940.0); }

    void aMultiplierAmongNumbersCounts() {
        const Column spend = ofFault("spend-with-k.csv", "total_spend");
        QCOMPARE(spend.missingCount(), 0);
        QCOMPARE(spend.text(54), "3600");
    }

    void unixTimesAreDates() {
        QCOMPARE(ofFault("epoch-seconds.csv", "created").text(0), "2025-01-05 12:00:00");
        QCOMPARE(shown(read("x", "1736078400|-315619200", ',', Settings().setEntry(kImportTypes, "x", "date"))),
                 "2025-01-05 12:00:00|1960-01-01");
        QCOMPARE(shown(read("x", "1736078400000", ',', {}, {.studied = {{"x", {CellFormat::DayFirst}}}})),
                 "2025-01-05 12:00:00");
    }

    void moneyThatFitsBothFormatsAsks() {
        VERIFY_REFUSED(ofFault("peso-thousands.csv", "amount").numbers(), "import.types.amount=decimal-comma");
    }

    void listsOfChoicesAsk() {
        VERIFY_REFUSED(ofFault("multi-select-codes.csv", "channels_used").numbers(), "channels_used=text");
        QCOMPARE(shown(read("rating", "4,5|3|1,3|2,4", ';')), "4.5|3|1.3|2.4");
        QCOMPARE(shown(read("Frage", "1,2|1,3|2,3|1|1,4|2,4|3|3,4|1,2|1,3|2,3|1,4", ';')), "asks");
    }

    void anIdWithAPointKeepsEveryDigit() {
        const Column ids = ofFault("ga4-total-first.csv", "Effective user ID");
        QCOMPARE(ids.type(), ColumnType::Text);
        QCOMPARE(ids.categories().levels.front(), "1234567890.1712345670");
    }

    void birthsInTheTwentiesAreThoseOfTheLastCentury() {
        const Column births = ofFault("birth-two-digit-years.csv", "dob");
        QVERIFY(isoDate(std::ranges::min(births.numbers())).starts_with("1925"));
        QVERIFY(isoDate(std::ranges::max(births.numbers())).starts_with("1998"));
        QCOMPARE(shown(read("dob", "14/03/27|14/03/03", ',', {}, studiedAs(births))), "1927-03-14|2003-03-14");
    }

    void twoEncodingsOfAnAccentAreOneLevel() {
        const Names levels = ofFault("accents-mixed.csv", "region").categories().levels;
        QCOMPARE(std::ranges::count_if(levels, [](const std::string& level) { return level.ends_with("rich"); }), 1);
    }

    void aColumnKnowsItsUnits() {
        QCOMPARE(ofFault("two-currency-signs.csv", "amount").spelling().units, Names({"$", "¥"}));
        QCOMPARE(read("x", "€5|7 EUR|￥3|¥4|9").spelling().units, Names({"EUR", "¥"}));
        QCOMPARE(read("x", "5%|7.5%").spelling().units, Names{"%"});
        QCOMPARE(read("x", "5|7.5").spelling().units, Names());
        QCOMPARE(currencyOf("(US$1,200.50)"), "USD");
        QCOMPARE(currencyOf("€"), "EUR");
        QCOMPARE(currencyOf("12%"), "");
    }

    void theStudyDecidesWhatAFileLeavesOpen() {
        const ImportOptions spend = studiedAs(ofFault("grouped-spend.tsv", "spend"));
        QCOMPARE(ofFault("grouped-spend-later.tsv", "spend", spend).text(0), "30402");
        QCOMPARE(shown(read("spend", "30.402|2.5", ',', {}, spend)), "30.402|2.5");
        const ImportOptions joined = studiedAs(ofFault("customers-day-first.csv", "joined"));
        QCOMPARE(ofFault("customers-five-ambiguous.csv", "joined", joined).text(0), "2020-05-11");
        QCOMPARE(shown(read("joined", "11/05/2020|11/25/2020", ',', {}, joined)), "2020-11-05|2020-11-25");
    }

    void aStudyThatSawNoDifferenceDecidesNothing() {
        QVERIFY(!read("x", "12|7").spelling().format.settled);
        QVERIFY(!read("x", "1.250|2.500", '\t').spelling().format.settled);
        QVERIFY(!read("x", "04/03/2025|05/03/2025").spelling().format.settled);
        QCOMPARE(shown(read("x", "04/03/2025", ',', {}, studiedAs(read("x", "2025-03-04")))), "asks");
    }
};

TESSERA_SUITE(CellMeaningTest)

}  // namespace tessera

#include "cell_meaning_test.moc"
