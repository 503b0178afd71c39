#include "core/base/text.h"
#include "core/base/types.h"
#include "tests/support/suite.h"

namespace tessera {

class TextTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void numbersAreSpeltForPeople() {
        QCOMPARE(grouped(-1234567.891, 2), "-1,234,567.89");
        QCOMPARE(grouped(-0.001), "0");
        QCOMPARE(percent(0.1234), "12.3%");
        QCOMPARE(isoDate(19782.5), "2024-02-29 12:00:00");
    }

    // A damaged project can hold any number in place of a date.
    void aDayBeyondTheCalendarIsADash() {
        for (const double day : {1e308, -kInfinity, kMissing}) QCOMPARE(isoDate(day), "–");
    }

    void caseIsFoldedInAnyAlphabet() {
        QCOMPARE(lowerCase("ŁÓDŹ, МОСКВА, İZMIR, 北京"), "łódź, москва, İzmir, 北京");
        QCOMPARE(capitalised("élite"), "Élite");
    }

    void longNamesWrapBeforeTheyAreCut() {
        QCOMPARE(wrapped("4.2 Long-standing, growing", 12, 3), Names({"4.2 Long-", "standing,", "growing"}));
        QCOMPARE(wrapped("High spend, low age", 12, 1), Names{"High spend,…"});
        QCOMPARE(wrapped("≤ -5 or 3 - 4", 20, 2), Names{"≤ -5 or 3 - 4"});
    }
};

TESSERA_SUITE(TextTest)

}  // namespace tessera

#include "text_test.moc"
