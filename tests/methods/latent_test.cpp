#include "core/cluster/latent.h"
#include "core/base/labels.h"
#include "core/evaluate/agreement.h"
#include "core/schema/scales.h"
#include "tests/support/planted.h"
#include "tests/support/suite.h"

namespace tessera {

class LatentTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void findsClassesBehindASharedHabit() {
        const auto planted = test::plantedClasses({.rows = 2000, .classes = 4, .habit = 0.8, .idle = 3});
        const Clustering found = clusterer("latent").fitWithModels(planted.dataset(), {{0}}, {})[0];
        QCOMPARE(clusterCount(found.labels), 4);
        QVERIFY(adjustedRand(found.labels, planted.truth) > 0.7);
        QVERIFY(found.mixture->hasFactor());
        QVERIFY(std::ranges::count_if(found.idle, [](int input) { return input >= 12; }) >= 2 &&
                found.idle.size() <= 4);

        // The classical model takes the habit for further classes.
        const Labels plain =
            clusterer("latent").fit(planted.dataset(), {{0}, Settings().set(kLatentPlain, true)}, {})[0];
        QVERIFY(adjustedRand(plain, planted.truth) < adjustedRand(found.labels, planted.truth) - 0.1);
    }

    void itsChancesAreProbabilities() {
        const auto planted = test::plantedClasses({.rows = 4000, .classes = 3, .gap = 0.6, .habit = 0.6});
        const Dataset data = planted.dataset();
        const Clustering found = clusterer("latent").fitWithModels(data, {{3}}, {})[0];
        const Eigen::MatrixXd joint = found.mixture->logJoint(data.points.cast<double>(), data.blanks);
        const Eigen::VectorXd likelihoods = logSumExp(joint);
        COMPARE_NEAR(likelihoods.sum(), found.logLikelihood, 0.1);

        const double claimed = (joint.rowwise().maxCoeff() - likelihoods).array().exp().mean();
        const double right = contingency(found.labels, planted.truth).rowwise().maxCoeff().sum() / 4000;
        QVERIFY(claimed < 0.97);
        COMPARE_NEAR(claimed, right, 0.02);
    }

    void aRowOfBlanksHasTheClassesShares() {
        const Dataset data = test::plantedClasses({.rows = 600, .classes = 3, .habit = 0.8}).dataset();
        const auto mixture = clusterer("latent").fitWithModels(data, {{3}}, {})[0].mixture;
        const Eigen::MatrixXd joint =
            mixture->logJoint(data.points.topRows(1).cast<double>(), Blanks::Ones(1, data.blanks.cols()));
        for (int c = 0; c < 3; ++c) COMPARE_NEAR(std::exp(joint(0, c)), mixture->shares[c], 1e-9);
    }

    void answersOnAScaleAreOrdered() {
        for (const char* scale :
             {"strongly disagree|disagree|neither agree nor disagree|agree|strongly agree",
              "1 extremely well|2 quite well|3 not too well|4 not well at all",
              "under $20k|$20k–$40k|$40k–$60k|$100,000+",
              "not at all likely|not very likely|somewhat likely|very likely", "never|sometimes|often|always"}) {
            Names levels = split(scale, '|');
            std::ranges::reverse(levels);
            levels.emplace_back("don't know");
            const auto ranks = ranksOnScale(levels);
            QVERIFY2(ranks.size() == levels.size() && std::isnan(ranks.back()), scale);
            for (std::size_t i = 0; i + 1 < levels.size(); ++i) QCOMPARE(ranks[i], toReal(levels.size() - 2 - i));
        }
        for (const char* names : {"north|south|east", "store 1|store 2|store 3", "good|bad|purple", "low|high"})
            QVERIFY2(ranksOnScale(split(names, '|')).empty(), names);
    }
};

TESSERA_SUITE(LatentTest)

}  // namespace tessera

#include "latent_test.moc"
