#include <rapidcheck.h>

#include "core/base/labels.h"
#include "core/evaluate/agreement.h"
#include "core/evaluate/quality.h"
#include "core/evaluate/silhouette.h"
#include "core/numeric/assignment.h"
#include "tests/support/suite.h"

namespace tessera {

class MetricsTest : public QObject {
    Q_OBJECT

    static Labels labelsBy(int rows, const std::function<int(int)>& rule) {
        Labels labels = allRows(rows);
        std::ranges::transform(labels, labels.begin(), rule);
        return labels;
    }

private Q_SLOTS:
    // The expected values are scikit-learn's, on the same points.
    void matchScikitLearn() {
        const Points points = Points::NullaryExpr(600, 4, [](Index i, Index j) {
            return static_cast<float>(std::sin(toReal(i * (j + 1)) * 0.7) + (j == 0 ? toReal(i % 3) * 1.5 : 0));
        });
        const Labels thirds = labelsBy(600, [](int i) { return i % 3; });
        const Labels fifths = labelsBy(600, [](int i) { return i / 7 % 5; });
        const auto together = scoreLabelings(points, {thirds, fifths}, {});
        for (const Quality& quality : {together[0], scoreLabelings(points, {thirds}, {})[0]}) {
            COMPARE_NEAR(quality.silhouette, 0.19540587491453149, 1e-6);
            COMPARE_NEAR(quality.calinskiHarabasz, 273.7400061207482, 1e-4);
            COMPARE_NEAR(quality.daviesBouldin, 1.6832446927092495, 1e-6);
        }
        COMPARE_NEAR(together[1].silhouette, -0.014495151696229959, 1e-6);
        const Labels mixed = labelsBy(600, [](int i) { return i % 10 == 0 ? i / 7 % 5 % 3 : i % 3; });
        COMPARE_NEAR(adjustedRand(thirds, mixed), 0.8093160222385065, 1e-12);
        COMPARE_NEAR(normalisedMutualInformation(contingency(thirds, mixed), NmiScale::Geometric), 0.7361641966716965,
                     1e-12);
    }

    void ariIsRightAtScale() {
        COMPARE_NEAR(adjustedRand(labelsBy(200'000, [](int i) { return i % 2; }),
                                  labelsBy(200'000, [](int i) { return i / 2 % 2; })),
                     -0.00000500005, 1e-12);
    }

    void aClusterOfOneScoresZero() {
        const Labels labels{0, 0, 1, kNoLabel};
        const auto scores = silhouettesByRow(Eigen::Vector4f(0, 2, 10, 5), {&labels, 1}, {})[0];
        QCOMPARE(std::vector(scores.begin(), scores.begin() + 3), std::vector({0.8F, 0.75F, 0.0F}));
        QVERIFY(std::isnan(scores[3]));
    }

    void agreementIsSymmetricAndBlindToNames() {
        QVERIFY(rc::check([] {
            const Labels a = *rc::gen::nonEmpty(rc::gen::container<Labels>(rc::gen::inRange(0, 5)));
            const Labels b = *rc::gen::container<Labels>(a.size(), rc::gen::inRange(0, 4));
            const Labels renamed = renumbered(a, {3, 0, 4, 2, 1});
            RC_ASSERT(std::abs(adjustedRand(a, renamed) - 1) < 1e-12);
            RC_ASSERT(std::abs(adjustedRand(a, b) - adjustedRand(b, renamed)) < 1e-12);
            RC_ASSERT(adjustedRand(a, b) <= 1 + 1e-12);
        }));
    }

    void theMatchingIsTheBestOfAll() {
        QVERIFY(rc::check([] {
            const auto cells = *rc::gen::container<std::vector<int>>(20, rc::gen::inRange(0, 50));
            const Eigen::MatrixXd gain = Eigen::MatrixXi::Map(cells.data(), 4, 5).cast<double>();
            const auto total = [&](const Labels& columns) {
                return gain(0, columns[0]) + gain(1, columns[1]) + gain(2, columns[2]) + gain(3, columns[3]);
            };
            Labels order = allRows(5);
            double best = total(order);
            while (std::ranges::next_permutation(order).found) best = std::max(best, total(order));
            RC_ASSERT(total(bestMatching(gain)) == best);
        }));
    }
};

TESSERA_SUITE(MetricsTest)

}  // namespace tessera

#include "metrics_test.moc"
