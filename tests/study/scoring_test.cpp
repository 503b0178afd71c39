#include <set>

#include "core/base/labels.h"
#include "core/base/parallel.h"
#include "core/base/statistics.h"
#include "core/examples/examples.h"
#include "core/score/lookup.h"
#include "core/score/scorer.h"
#include "core/study/edits.h"
#include "core/study/study.h"
#include "tests/study/recipes.h"
#include "tests/support/suite.h"
#include "tests/support/synthetic.h"

namespace tessera {

class ScoringTest : public QObject {
    Q_OBJECT

    static Labels scored(const Study& study, const Table& table) {
        Scorer scorer(study, {}, {});
        scorer.score(table);
        return scorer.placement().segment;
    }

private Q_SLOTS:
    void everyPresetIsBlindToRowOrderAndThreadsAndScoresItself() {
        for (const auto& [example, name] :
             {std::pair(0, "auto"), {0, "long-tail"}, {0, "long-tail-paper"}, {2, "flight-search"}, {1, "rfm"}}) {
            const Table table = examples()[example].make({1500, 2});
            const Study study = test::run(table, std::string("preset=") + name);
            QCOMPARE(scored(study, table), study.placement->segment);
            Rows order = allRows(table.rowCount());
            Random(9).shuffle(order);
            setThreadLimit(1);
            const Study shuffled = test::run(table.rows(order), std::string("preset=") + name);
            setThreadLimit(0);
            QVERIFY(std::ranges::equal(study.segments(), shuffled.segments(), {}, &Segment::size, &Segment::size));
            if (study.preparation.find<Period>()) continue;
            QCOMPARE(shuffled.placement->segment, gather(study.placement->segment, order));
            order.resize(150);
            QCOMPARE(scored(study, table.rows(order)), gather(study.placement->segment, order));
        }
    }

    void editsArePartOfTheModel() {
        const Table blobs = test::blobs(1200, 3, 4, 9).table();
        const Table table = blobs.with(blobs.at("x3").renamed("spend, net"));
        const Study plain = test::run(table, "columns=x1,x2");
        const Settings recipe =
            withDrill(withMerge(plain.recipe, "4", "2"), "1", {"spend, net"}).setEntry(kNames, "3", "Mine");
        const Study edited = runStudy(table, recipe, {}, {&plain});
        QCOMPARE(edited.stages[0].fit, plain.stages[0].fit);
        QCOMPARE(edited.placement->codes[0], "1.1");
        QCOMPARE(edited.placement->rowsIn("2").size(),
                 plain.placement->rowsIn("2").size() + plain.placement->rowsIn("4").size());
        QCOMPARE(edited.segments().back().wording.name, "Mine");
        QCOMPARE(scored(edited, table), edited.placement->segment);
        QCOMPARE(runStudy(table, recipe, {}).placement->segment, edited.placement->segment);
    }

    void aRefitKeepsTheNamesOfMatchingSegments() {
        const Study before = test::run(test::blobs(600, 2, 3, 9).table(), "names.1=Ours;colours.1=#123456");
        const Table later = test::blobs(700, 2, 3, 9, 2).table();
        const Study after = runStudy(later, before.recipe, {}, {.like = &before});
        const Labels asBefore = scored(before, later);
        const auto place = after.placement->segment[std::ranges::find(asBefore, 0) - asBefore.begin()];
        QCOMPARE(after.segments()[place].wording.name, "Ours");
        QCOMPARE(after.segments()[place].colour, 0x123456U);
    }

    void laterOrdersAreScoredOverAWindowAsLongAsTheStudys() {
        const Table lines = examples()[1].make({4000, 1});
        const Study study = test::run(lines, "preset=rfm;orders.as_of=2024-10-31");
        Scorer scorer(study, {}, {});
        scorer.score(lines);
        const ScoreSummary summary = scorer.summary();
        std::vector<double> amounts;
        for (Index line = 0; line < lines.rowCount(); ++line) {
            const bool counts =
                lines.at("order_date").numbers()[line] >
                momentsOf(lines.at("order_date").numbers()).max - study.preparation.find<Period>()->days;
            if (counts && !lines.at("customer_id").isMissing(line))
                amounts.push_back(lines.at("quantity").numbers()[line] * lines.at("unit_price").numbers()[line]);
        }
        COMPARE_NEAR(sumOf(summary.values) / sumOf(amounts), 1, 0.005);
        const Eigen::MatrixXd& moved = summary.movement->customers;
        QCOMPARE(moved.topRows(moved.rows() - 1).sum(), toReal(study.ledger().used.count));
        QVERIFY(moved.bottomRows(1).sum() > 0);
        QCOMPARE(moved.rightCols(1).sum(), 0.0);

        Scorer early(study, test::recipe("orders.as_of=2024-02-29"), {});
        VERIFY_REFUSED(early.score(lines), "accept.short-period=yes");
    }

    void scoringFlagsWhatIsNewAndMeasuresDrift() {
        const auto data = test::blobs(600, 2, 3, 9);
        const Study study = test::run(data.table().with(Column::ofCategories("plan", {data.truth, {"a", "b", "c"}})));
        QVERIFY(lookUpCustomer(study, {{"x1", "0"}, {"x2", "0"}, {"plan", "z"}}, {})
                    .remark.starts_with("plan has a category"));
        QVERIFY(
            lookUpCustomer(study, {{"x1", "500"}, {"x2", "0"}, {"plan", "A"}}, {}).remark.starts_with("x1 is outside"));
        Scorer scorer(study, {}, {});
        scorer.score(study.customers->table.with(test::blobs(600, 1, 1, 6).table().at("x1")));
        QVERIFY(populationShift(study.distributions[0], scorer.summary().distributions[0]) > 0.25);
        QCOMPARE(populationShift(study.distributions[1], scorer.summary().distributions[1]), 0.0);
    }
};

TESSERA_SUITE(ScoringTest)

}  // namespace tessera

#include "scoring_test.moc"
