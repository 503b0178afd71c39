#include <set>

#include "core/evaluate/agreement.h"
#include "core/examples/examples.h"
#include "core/study/study.h"
#include "tests/study/recipes.h"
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
                QVERIFY(test::verdictOf(study) != Verdict::Natural);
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
