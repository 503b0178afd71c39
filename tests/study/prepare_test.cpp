#include <rapidcheck.h>

#include "core/base/labels.h"
#include "core/base/statistics.h"
#include "core/examples/examples.h"
#include "core/formula/formula.h"
#include "core/import/import.h"
#include "core/prepare/sampling.h"
#include "core/recipe/plan.h"
#include "core/recipe/recipe.h"
#include "core/schema/guess.h"
#include "tests/study/recipes.h"
#include "tests/support/files.h"
#include "tests/support/suite.h"

namespace tessera {

class PrepareTest : public QObject {
    Q_OBJECT

    test::Scratch scratch_;

    Table tableOf(std::string_view text) { return importFile(scratch_.write("in.csv", text), {}, {}).table; }

    static Names textsOf(const Column& column) {
        Names texts;
        for (Index row = 0; row < column.size(); ++row) texts.push_back(column.text(row));
        return texts;
    }

private Q_SLOTS:
    void formulasComputeAsPeopleExpect() {
        const Table table = tableOf("a,Net Spend,town,day\n2,10,Bath,2025-03-03\n0,,Ely,2025-01-31\n");
        const auto values = [&](const char* formula) { return join(textsOf(formulaColumn("f", formula, table)), "|"); };
        QCOMPARE(values("-a^2 + 2 * (1 + a)"), "2|2");
        QCOMPARE(values("[net spend] / a"), "5|");
        QCOMPARE(values("town = 'BATH' and not a < 1"), "1|0");
        QCOMPARE(values("if(missing([Net Spend]), weekday(day), day - '2025-03-01')"), "2|4");
        QCOMPARE(values("town in ('York', 'bath')"), "1|0");
        QCOMPARE(values("town not in ('York', 'bath') and a + 1 IN (1, 5)"), "0|1");
        QCOMPARE(values("[net spend] in (10, 20)"), "1|");
        VERIFY_REFUSED(values("a in 1"), "list in (brackets)");
        VERIFY_REFUSED(values("a +"), "ends too early");
        VERIFY_REFUSED(values("b * 2"), "no column \"b\"");
        VERIFY_REFUSED(values("town * 2"), "holds text");
        VERIFY_REFUSED(parseFormula(std::string(500, '(')), "nests too deeply");
        VERIFY_REFUSED(parseFormula(std::string(3000, '1')), "limit");
    }

    void guessesWhatEachColumnIsFor() {
        std::string text = "Customer No,Age,Total Spend,Plan,Churn,Currency,Comment,Zip\n";
        for (int i = 0; i < 60; ++i)
            text += fmt::format("{},{},{},{},{},EUR,said thing {},{}\n", 900 + 7 * i, 20 + i % 40, i * i,
                                i % 2 == 0 ? "a" : "b", i % 2, i % 50, 10'000 + i % 30);
        const auto roles = guessSchema(tableOf(text), {}, {}).columns;
        QVERIFY(std::ranges::equal(roles,
                                   std::array{Role::Id, Role::Input, Role::Value, Role::Input, Role::Describe,
                                              Role::Ignore, Role::Ignore, Role::Ignore},
                                   {}, &ColumnSchema::role));
    }

    void orderLinesAddUpToCustomers() {
        const Table lines = tableOf(
            "who,order,day,amount\na,1,2025-01-01,10\na,1,2025-01-01,10\na,2,2025-01-10 23:30,5\na,3,2025-01-12,-4\n"
            "b,4,2025-01-02,-9\n,5,2025-01-03,100\nc,6,2025-01-15 18:00,1\nc,7,2025-01-16,50\n");
        const Customers customers = prepareStudy(lines,
                                                 test::recipe("preset=rfm;id=who;orders.order=order;orders.date=day;"
                                                              "orders.amount=amount;orders.as_of=2025-01-15"),
                                                 {})
                                        .customers;
        QCOMPARE(textsOf(customers.table.at("R")), Names({"5", "", "0"}));
        QCOMPARE(textsOf(customers.table.at("F")), Names({"2", "0", "1"}));
        QCOMPARE(textsOf(customers.table.at("M")), Names({"21", "-9", "1"}));
        Names reasons;
        for (const Ledger::Entry& entry : customers.ledgers[0].excluded)
            reasons.push_back(fmt::format("{} {} {}", entry.reason, entry.count, entry.value));
        QCOMPARE(reasons, Names({"no customer id 1 100", "after the as-of date 1 50", "only returned goods 1 -9"}));
        QCOMPARE(prepareStudy(lines, test::recipe("preset=rfm;id=who;orders.date=day;orders.amount=amount"), {})
                     .customers.table.at("F")
                     .text(0),
                 "3");
    }

    void guestsAreNotOneBigCustomer() {
        std::string text = "customer,date,amount\n";
        for (int i = 0; i < 200; ++i)
            text += fmt::format("{},2025-01-14,5\n", i % 4 == 0 ? "guest" : std::to_string(1000 + i % 50));
        const Ledger lines = prepareStudy(tableOf(text), test::recipe("preset=rfm"), {}).customers.ledgers[0];
        QCOMPARE(lines.excluded.at(0).reason, "no customer id");
        QCOMPARE(lines.excluded[0].count, 50);
    }

    void anExportThatWasPastedTwiceCountsOnce() {
        std::string rows;
        for (int i = 0; i < 40; ++i) rows += fmt::format("c{},{}\n", i, i * i);
        QCOMPARE(prepareStudy(tableOf("id,spend\n" + rows + rows), {}, {}).customers.ledgers[0].used.count, 40);
    }

    void theLedgerAlwaysAddsUp() {
        QVERIFY(rc::check([] {
            const Table lines = examples()[1].make({*rc::gen::inRange(50, 400), *rc::gen::arbitrary<Seed>()});
            const Settings recipe =
                test::recipe(fmt::format("preset=rfm;filters=quantity < {};orders.as_of=2024-{:02}-15",
                                         *rc::gen::inRange(2, 9), *rc::gen::inRange(5, 13)));
            const auto ledgers = prepareStudy(lines, recipe, {}).customers.ledgers;
            RC_ASSERT(std::abs(ledgers[0].used.value - ledgers[1].used.value) < 1e-3);
            for (const Ledger& ledger : ledgers) {
                Ledger::Entry sum = ledger.used;
                for (const Ledger::Entry& entry : ledger.excluded)
                    sum = {{}, sum.count + entry.count, sum.value + entry.value};
                RC_ASSERT(sum.count == ledger.read.count);
                RC_ASSERT(std::abs(sum.value - ledger.read.value) < 1e-6);
            }
        }));
    }

    void excludesRowsForTheirFirstReason() {
        const Table table = tableOf("id,a,b\n1,5,1\n1,5,1\n1,6,2\n2,,3\n3,,\n4,-1,5\n5,1,1\n6,2,2\n");
        const auto reasons = [&](const std::string& more) {
            return join(
                textsOf(Column::ofCategories(
                    "reason",
                    prepareStudy(table, test::recipe("id=id;columns=a,b;" + more), {}).customers.exclusions.reasons)),
                "|");
        };
        VERIFY_REFUSED(reasons(""), "repeated-ids");
        QCOMPARE(reasons("prepare.duplicates=identical"), "|repeats an earlier row|||every input is missing|||");
        QCOMPARE(reasons("prepare.duplicates=first;prepare.missing=exclude;filters=ifmissing(a, 0) >= 0"),
                 "|repeats an earlier id|repeats an earlier id|a is missing|a is missing|fails the filter ifmissing(a, "
                 "0) >= 0||");
    }

    void aSecondTableJoinsById() {
        const std::string second = scratch_.write("second.csv", "ID,age\n2,40\n9,50\n1,30\n");
        const Prepared prepared =
            prepareStudy(tableOf("id,a\n1,5\n2,6\n3,9\n"), test::recipe("join.file=" + second), {});
        QCOMPARE(textsOf(prepared.customers.table.at("age")), Names({"30", "40", ""}));
        QVERIFY(prepared.plan.notices[0].text.ends_with("without a row in it: 1. Its rows that match no customer: 1."));
    }

    void sundayLiesNextToMonday() {
        const Table days = tableOf("day\nMon\nThu\nSunday\n");
        Notices notices;
        const Points points = fitEncoder(days, days, {}, {}, notices, {}).dataset(days, {}).points;
        QVERIFY(2 * (points.row(0) - points.row(2)).norm() < (points.row(0) - points.row(1)).norm());
    }

    void searchFeaturesComeFromDates() {
        const Table table = tableOf(
            "search_date,departure_date,return_date,passengers,geography\n2025-03-01,2025-03-14,2025-03-16,2,domestic\n"
            "2025-03-02,2025-03-04,,1,continental\n2025-03-02,2025-03-04,2025-03-06,1,domestic\n");
        const Table features = prepareStudy(table, test::recipe("preset=flight-search"), {}).customers.table;
        QCOMPARE(textsOf(features.at("advance_days")), Names({"13", "2", "2"}));
        QCOMPARE(textsOf(features.at("return_weekday")), Names({"6", "", "3"}));
        QCOMPARE(textsOf(features.at("hand_made")), Names({"1", "3", "0"}));
    }

    void aStratifiedSampleBeatsRandomOnes() {
        const Table table =
            examples()[2].make({20'000, 1}).select({"departure_date", "distance", "geography", "passengers"});
        const auto distance = [&](const Rows& rows) {
            double sum = 0;
            for (const SampleFit& fit : compareSample(table, rows, {})) sum += fit.distance;
            return sum;
        };
        const double ours = distance(stratifiedSample(table, 600, 1, {}));
        for (Seed seed = 0; seed < 20; ++seed) QVERIFY(ours < distance(Random(seed).sample(20'000, 600)));
    }

    void theRetailLedgerMatchesItsKnownTotals() {
        const QString path = test::sharedFile("data/marketing/online_retail.csv");
        SKIP_WITHOUT(path);
        const auto ledgers = prepareStudy(importFile(path.toStdString(), {}, {}).table, test::recipe("preset=rfm"), {})
                                 .customers.ledgers;
        COMPARE_NEAR(ledgers[0].read.value, 9'747'747.93, 0.005);
        QCOMPARE(ledgers[0].excluded[0].count, 135'080);
        QCOMPARE(ledgers[1].read.count, 4372);
        COMPARE_NEAR(ledgers[1].read.value, 8'300'065.81, 0.005);
        // One customer only had goods for free, and 33 only returned some.
        QCOMPARE(ledgers[1].excluded[0].count, 1);
        QCOMPARE(ledgers[1].excluded[1].count, 33);
    }
};

TESSERA_SUITE(PrepareTest)

}  // namespace tessera

#include "prepare_test.moc"
