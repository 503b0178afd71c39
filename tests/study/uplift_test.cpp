#include "core/examples/examples.h"
#include "core/formula/formula.h"
#include "core/import/import.h"
#include "core/prepare/preparation.h"
#include "tests/study/recipes.h"
#include "tests/support/suite.h"

namespace tessera {

class UpliftTest : public QObject {
    Q_OBJECT

    static Uplift measure(const Table& table, const Names& criteria = {"duration", "stops"}) {
        return measureUplift(
            table,
            test::recipe(
                "uplift.search=search;uplift.chosen=booked;uplift.price=price;pool.size=7;consensus.methods=pareto")
                .set(kChoiceCriteria, criteria),
            {});
    }

    static const UpliftRow& rowOf(const Uplift& uplift, const char* method) {
        return *std::ranges::find(uplift.rows, method, &UpliftRow::method);
    }

private Q_SLOTS:
    void plantedTastesAreWorthBookingsAndRandomSegmentsAreNot() {
        const Uplift uplift = measure(examples()[3].make({20'000, 1, 3}));
        QVERIFY(uplift.classes > 1 && rowOf(uplift, "pareto").real && rowOf(uplift, "pareto").gain.low > 0);
        QVERIFY(!rowOf(uplift, "random").real);
        QVERIFY(rowOf(uplift, "ceiling").uplift.value >= rowOf(uplift, "pareto").uplift.value);
        QCOMPARE(weightsTable(uplift).at("price").text(0), "1");
    }

    void oneTasteGivesNoRealGainAndItsCoefficientsComeBack() {
        const Uplift uplift = measure(examples()[3].make({30'000, 1, 1}));
        QVERIFY(std::ranges::none_of(uplift.rows, &UpliftRow::real));
        QVERIFY(uplift.conclusion.find("Segments add nothing") != std::string::npos);
        const std::array planted{-0.01, -0.4, -0.8};
        for (std::size_t c = 0; c < planted.size(); ++c)
            COMPARE_NEAR(uplift.coefficients[c], planted[c], 3 * uplift.standardErrors[c]);
    }

    void oddSearchesAndCriteriaAreCounted() {
        const Table made = examples()[3].make({2001, 1, 1});
        const Table table = made.with(formulaColumn("booked", "if(search = 1, 0, if(search <= 3, 1, booked))", made));
        const Uplift uplift = measure(table, {"duration", "2 * duration + price", "stay"});
        QCOMPARE(uplift.dropped, Names({"2 * duration + price", "stay"}));
        QCOMPARE(uplift.ledger.excluded[0].count, 1);
        QCOMPARE(uplift.ledger.excluded[1].count, 2);
        QVERIFY(std::ranges::any_of(uplift.notices, [](const Notice& notice) {
            return notice.text.starts_with("Searches with one alternative");
        }));
        for (const UpliftRow& row : uplift.rows) QVERIFY(std::isfinite(row.uplift.low + row.gain.high + row.covered));
    }

    void reproducesTheReferenceLogit() {
        const QString path = test::sharedFile("data/travel/itinerary_choice.csv");
        SKIP_WITHOUT(path);
        const Settings settings =
            test::recipe("uplift.search=individual;uplift.chosen=choice;uplift.price=ln(totalPrice)")
                .set(kChoiceCriteria, Names{"ln(totalTripDurationMinutes)", "nFlights", "nAirlines", "containsLCC"});
        const Uplift uplift = measureUplift(importFile(path.toStdString(), {}, {}).table, settings, {});
        COMPARE_NEAR(uplift.logLikelihood, -1597.320, 1e-3);
        const std::array reference{-2.01558, -6.48163, 0.27421, -2.26944, 0.92589};
        for (std::size_t c = 0; c < reference.size(); ++c) COMPARE_NEAR(uplift.coefficients[c], reference[c], 1e-4);
        COMPARE_NEAR(uplift.inSampleUplift, 0.2428, 5e-5);
        COMPARE_NEAR(615 * rowOf(uplift, "price-only").covered, 277, 1e-9);
    }

    void tastesShiftWithASaturdayNight() {
        const QString path = test::sharedFile("data/travel/itinerary_choice.csv");
        SKIP_WITHOUT(path);
        const Settings settings =
            test::recipe(
                "uplift.search=individual;uplift.chosen=choice;uplift.price=ln(totalPrice);consensus.methods=voting")
                .set(kChoiceCriteria, Names{"ln(totalTripDurationMinutes)", "nFlights", "nAirlines", "containsLCC"});
        const Uplift uplift = measureUplift(importFile(path.toStdString(), {}, {}).table, settings, {});
        QCOMPARE(uplift.shifts.at(0).column, "staySaturday");
        // Shifting three of these five criteria is known to give 118.6.
        QVERIFY(uplift.shifts[0].likelihoodRatio >= 118.6);
        const UpliftRow& best = uplift.rows[uplift.recommended];
        QVERIFY(best.real && best.name == "By staySaturday" && uplift.otherCounts.size() >= 3);
        for (const Segment& segment : uplift.study->segments())
            QCOMPARE(segment.size, best.sizes[segment.wording.name == best.segmentNames[0] ? 0 : 1]);
    }
};

TESSERA_SUITE(UpliftTest)

}  // namespace tessera

#include "uplift_test.moc"
