#include <set>

#include "core/evaluate/agreement.h"
#include "core/examples/examples.h"
#include "core/study/study.h"
#include "core/views/segment_views.h"
#include "tests/study/recipes.h"
#include "tests/support/planted.h"
#include "tests/support/suite.h"
#include "tests/support/synthetic.h"

namespace tessera {

class VerdictTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void realGroupsAreFoundAndCalledNatural() {
        for (const auto& data : {test::blobs(1500, 4, 5, 9), test::blobs(300, 2, 2, 6), test::rings(1000)}) {
            const Study study = test::run(data.table());
            COMPARE_NEAR(adjustedRand(study.placement->segment, data.truth), 1, 0.02);
            QCOMPARE(test::verdictOf(study), Verdict::Natural);
            QVERIFY(study.stages[0].model.classifier.prototypes.points.rows() <= data.points.rows() / 4);
        }
    }

    void overlappingClassesAreFoundAndCalledSo() {
        for (const double habit : {0.0, 0.7}) {
            const auto planted =
                test::plantedClasses({.rows = 1500, .classes = 5, .gap = 0.9, .habit = habit, .idle = 2, .seed = 3});
            const Study study = test::run(planted.table());
            QCOMPARE(study.segments().size(), 5U);
            QCOMPARE(test::verdictOf(study), Verdict::Overlapping);
            QVERIFY(adjustedRand(study.placement->segment, planted.truth) > 0.55);
        }
    }

    void onePopulationWithCorrelatedColumnsIsNoGroups() {
        for (Seed seed = 0; seed < 4; ++seed) {
            auto planted =
                test::plantedClasses({.rows = 1000, .classes = 1, .habit = 0.5 + 0.3 * toReal(seed), .seed = seed});
            // A second habit, which one factor cannot absorb, and a skewed amount.
            planted.points.col(3) += planted.points.col(9);
            planted.points.col(6) = planted.points.col(6).array().exp();
            const Study study = test::run(planted.table());
            QVERIFY2(test::verdictOf(study) >= Verdict::Reproducible, study.stages[0].fit->finding.reason.c_str());
        }
    }

    void manyTouchingGroupsAreCounted() {
        Random random(2);
        test::Labelled data{Points(2500, 2), Labels(2500)};
        for (int row = 0; row < 2500; ++row) {
            const int group = data.truth[row] = row % 25;
            const int line = group / 5;
            data.points.row(row) << static_cast<float>(4.5 * (group % 5) + 1.7 * line + random.normal()),
                static_cast<float>(4.2 * line + random.normal());
        }
        const Study study = test::run(data.table());
        QCOMPARE(study.segments().size(), 25U);
        QVERIFY(test::verdictOf(study) <= Verdict::Overlapping);
    }

    void oneIslandBesideSlices() {
        auto data = test::blobs(2000, 8, 1, 0);
        Random random(1);
        for (Index row = 0; row < 2000; ++row) {
            for (int c = 2; c < 8; ++c) data.points(row, c) = row < 400 ? 0 : static_cast<float>(3 + random.below(2));
        }
        const Study study = test::run(data.table(), "k=4;basis=inputs");
        for (const Segment& segment : study.segments())
            QCOMPARE(segment.verdict == Verdict::Natural, segment.size == 400);
        QVERIFY(verdictOf(study.stages[0]).find("is a real group, set apart") != std::string::npos);
    }

    void discreteTiersAreWhatTheyAre() {
        const auto data = test::blobs(300, 1, 3, 0);
        const Study study = test::run(Table({Column::ofCategories("tier", {data.truth, {"Blue", "Silver", "Gold"}})}));
        QCOMPARE(study.segments().size(), 3U);
        QCOMPARE(test::verdictOf(study), Verdict::Natural);
    }

    void aRangeBoundsTheNumber() {
        const Table table = test::blobs(900, 3, 3, 9).table();
        QCOMPARE(test::run(table, "k=2..4").segments().size(), 3U);
        for (const char* more : {"", ";strategy=ensemble", ";strategy=stacking"}) {
            const auto count = test::run(table, std::string("k=6..7") + more).segments().size();
            QVERIFY2(count == 6 || count == 7, more);
        }
        VERIFY_REFUSED(test::run(table, "k=7..5"), "at most 5");
    }

    void nineSpendsDoNotOutvoteTheRest() {
        Random random(4);
        test::Labelled data{Points(1500, 11), Labels(1500)};
        for (int row = 0; row < 1500; ++row) {
            const double level = random.normal();
            for (int c = 0; c < 11; ++c)
                data.points(row, c) = static_cast<float>(c < 9 ? level + 0.4 * random.normal() : random.normal());
        }
        // The shares of the level's variance, and of the other two columns', that the segments explain.
        const auto explained = [&](const std::string& basis) {
            const Labels segments = test::run(data.table(), "k=5;basis=" + basis).placement->segment;
            return std::pair(explainedShare(data.points.leftCols(9).rowwise().mean(), segments),
                             explainedShare(data.points.rightCols(2), segments));
        };
        QVERIFY(explained("both").first > 0.5 && explained("both").second > explained("inputs").second + 0.15);
        QVERIFY(explained("level").first > 0.7);
        QVERIFY(explained("mix").first < 0.05);
    }

    void theFunnelOfOrderTotalsIsOneCloud() {
        const Study study = test::run(examples()[1].make({20'000, 1}), "preset=rfm");
        QCOMPARE(test::verdictOf(study), Verdict::Reproducible);
        QVERIFY(study.segments().size() >= 3);
    }

    void noiseIsNeverNatural() {
        Random random(5);
        const std::vector<std::function<double()>> draws{
            [&] { return random.normal(); }, [&] { return random.uniform(); },
            [&] { return std::exp(random.normal()); }, [&] { return toReal(random.chance(0.4)); },
            [&] { return toReal(random.below(4)); }};
        const auto noise = [&](const char* name, int kind) {
            std::vector<double> values(800);
            std::ranges::generate(values, draws[kind]);
            return Column::ofNumbers(name, values);
        };
        for (int kind = 0; kind < 3; ++kind) {
            const Table plain({noise("a", kind), noise("b", kind)});
            for (const Table& table :
                 {plain, plain.with(noise("c", kind)).with(noise("flag", 3)).with(noise("kids", 4))}) {
                const Study study = test::run(table);
                QVERIFY(test::verdictOf(study) >= Verdict::Reproducible);
                QVERIFY(study.segments().size() >= 3 && study.segments().size() <= 8);
            }
        }
    }

    void filledInValuesAreNotTakenForAGroup() {
        for (Seed seed = 0; seed < 4; ++seed) {
            Random random(seed);
            const Points points = Points::NullaryExpr(
                2500, 2, [&] { return static_cast<float>(random.chance(0.3) ? kMissing : random.uniform()); });
            QVERIFY(test::verdictOf(test::run(test::Labelled{points}.table())) != Verdict::Natural);
        }
        auto data = test::blobs(900, 2, 3, 9);
        data.points.col(0).head(150).setConstant(std::numeric_limits<float>::quiet_NaN());
        const Study study = test::run(data.table());
        QCOMPARE(study.segments().size(), 3U);
        QCOMPARE(test::verdictOf(study), Verdict::Natural);
    }
};

TESSERA_SUITE(VerdictTest)

}  // namespace tessera

#include "verdict_test.moc"
