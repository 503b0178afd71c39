#include "core/cluster/clusterer.h"

#include "core/base/labels.h"
#include "core/base/parallel.h"
#include "core/cluster/twostep.h"
#include "core/evaluate/agreement.h"
#include "core/numeric/lloyd.h"
#include "tests/support/suite.h"
#include "tests/support/synthetic.h"

namespace tessera {

/// What every registered clusterer must do.
class ClustererContract : public QObject {
    Q_OBJECT

    static Labels fit(const Points& points, int k, const RunContext& context = {}) {
        QFETCH_GLOBAL(QString, method);
        return clusterer(method.toStdString()).fit(Dataset::numeric(points), {{k}, {}, 7}, context)[0];
    }

private Q_SLOTS:
    void initTestCase_data() {
        QTest::addColumn<QString>("method");
        for (const Clusterer& method : clusterers())
            QTest::newRow(method.key.c_str()) << QString::fromStdString(method.key);
    }

    void findsEasyGroupsWithOrWithoutK() {
        const auto data = test::blobs(900, 3, 3, 12);
        QVERIFY(adjustedRand(fit(data.points, 3), data.truth) > 0.99);
        QVERIFY(adjustedRand(fit(data.points, 0), data.truth) > 0.99);
    }

    void givesTheSameOnOneThread() {
        const Points points = test::blobs(9000, 3, 4, 2).points;
        setThreadLimit(1);
        const Labels serial = fit(points, 4);
        setThreadLimit(0);
        QCOMPARE(fit(points, 4), serial);
    }

    void copesWithConstantColumnsAndRepeatedRows() {
        const auto data = test::blobs(300, 3, 3, 12);
        Points points = data.points.array().round();
        points.col(2).setConstant(5);
        QVERIFY(adjustedRand(fit(points, 3), data.truth) > 0.95);
        const Points three = pickRows(Eigen::Matrix3f::Identity(), data.truth);
        QCOMPARE(adjustedRand(fit(three, 3), data.truth), 1.0);
        VERIFY_REFUSED(fit(three, 4), "distinct rows");
    }

    void stopsWhenAsked() {
        const std::stop_source stop;
        stop.request_stop();
        QFETCH_GLOBAL(QString, method);
        // Past the check that `fit` makes, so that the method itself must notice.
        const Dataset data = Dataset::numeric(test::blobs(2000, 2, 2, 5).points);
        const Clusterer& own = clusterer(method.toStdString());
        QVERIFY_THROWS_EXCEPTION(Cancelled, own.mixtures ? countOf(own.mixtures(data, {{2}}, {stop.get_token()}))
                                                         : countOf(own.labelings(data, {{2}}, {stop.get_token()})));
    }
};

class ClustererTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void densityAndGraphMethodsFollowShapes() {
        const auto data = test::rings(3000);
        for (const char* method : {"spectral", "hdbscan"})
            QVERIFY(adjustedRand(clusterer(method).fit(Dataset::numeric(data.points), {{2}}, {})[0], data.truth) >
                    0.99);
    }

    void aMixtureFollowsSlantedGroups() {
        auto data = test::blobs(2000, 2, 2, 4);
        data.points = data.points * (Eigen::Matrix2f() << 1, 0, 1.2F, 1.2F).finished();
        QVERIFY(adjustedRand(clusterer("gmm").fit(Dataset::numeric(data.points), {{2}}, {})[0], data.truth) > 0.99);
    }

    void twoStepCountsGroupsOfCategoriesWhateverTheScale() {
        const auto data = test::blobs(1200, 1, 4, 0);
        Dataset mixed{Points(1200, 5), {{0, 1, false}, {1, 4, true}}};
        mixed.points << 1000 * data.points, pickRows(Eigen::Matrix4f::Identity(), data.truth);
        const TwoStep model(mixed, {}, {});
        QCOMPARE(model.count(1, 15).k, 4);
        QCOMPARE(adjustedRand(model.labels(4, {}), data.truth), 1.0);
    }

    void kMeansOnASampleKeepsASmallFarGroup() {
        Points points = test::blobs(200'000, 2, 2, 5).points;
        points.topRows(10).array() += 3000;
        QCOMPARE(std::ranges::min(clusterSizes(kMeans(points, {.k = 3}, {}).labels)), 10);
    }
};

TESSERA_SUITE(ClustererContract)
TESSERA_SUITE(ClustererTest)

}  // namespace tessera

#include "clusterer_test.moc"
