#include "core/ensemble/consensus.h"
#include "core/base/labels.h"
#include "core/base/parallel.h"
#include "core/base/registry.h"
#include "core/base/statistics.h"
#include "core/ensemble/climber.h"
#include "core/ensemble/evolution.h"
#include "core/ensemble/generate.h"
#include "core/ensemble/reliability.h"
#include "core/evaluate/agreement.h"
#include "core/import/import.h"
#include "tests/support/suite.h"

namespace tessera {
namespace {

std::vector<Member> membersFrom(const std::vector<Labels>& labelings) {
    std::vector<Member> members;
    members.reserve(labelings.size());
    for (const Labels& labels : labelings) members.push_back({"column", "c" + std::to_string(members.size()), labels});
    return members;
}

/// Copies of four equal groups, each with a share of its labels drawn afresh, or left blank.
std::vector<Labels> noisyCopies(int rows, int copies, double noise, bool blanks = false) {
    Random random(3);
    std::vector<Labels> labelings(copies, allRows(rows));
    for (Labels& labels : labelings) {
        for (auto& label : labels)
            label = !random.chance(noise) ? label % 4 : blanks && random.chance(0.5) ? kNoLabel : random.below(4);
    }
    return labelings;
}

std::vector<Labels> sharedPool(const std::string& name) {
    const Table table = importFile(test::sharedFile("data/pools/").toStdString() + name + ".csv", {}, {}).table;
    std::vector<Labels> labelings;
    for (const Column& column : table.columns()) labelings.push_back(column.categories().codes);
    return labelings;
}

}  // namespace

/// What every registered consensus method must do.
class ConsensusContract : public QObject {
    Q_OBJECT

    static Labels combine(const std::vector<Labels>& labelings, int k) {
        QFETCH_GLOBAL(QString, method);
        const Pool pool(membersFrom(labelings), {});
        return pool.expand(consensusMethod(method.toStdString()).combine(pool, {k, k}, {}).at(0).labels);
    }

private Q_SLOTS:
    void initTestCase_data() {
        QTest::addColumn<QString>("method");
        for (const ConsensusMethod& method : consensusMethods())
            QTest::newRow(method.key.c_str()) << QString::fromStdString(method.key);
    }

    void identicalClusteringsGiveThemselves() {
        for (const int copies : {1, 5})
            QCOMPARE(adjustedRand(combine(noisyCopies(200, copies, 0), 4), noisyCopies(200, 1, 0)[0]), 1.0);
    }

    void seesThroughNoiseBlanksAndAUselessMember() {
        auto labelings = noisyCopies(400, 9, 0.02, true);
        labelings.emplace_back(400, 0);
        QVERIFY(adjustedRand(combine(labelings, 4), noisyCopies(400, 1, 0)[0]) > 0.9);
    }

    void owesNothingToOrderNamesOrThreads() {
        auto labelings = noisyCopies(300, 6, 0.5);
        const Labels before = combine(labelings, 4);
        std::ranges::reverse(labelings);
        for (Labels& labels : labelings) labels = renumbered(labels, {2, 0, 3, 1});
        setThreadLimit(1);
        const Labels after = combine(labelings, 4);
        setThreadLimit(0);
        QCOMPARE(after, before);
    }

    void refusesWhatCannotBeCombined() {
        VERIFY_REFUSED(combine({Labels(20, 0)}, 2), "single cluster");
        VERIFY_REFUSED(combine(noisyCopies(20, 2, 0), 5), "only 4 kinds");
    }
};

class ConsensusTest : public QObject {
    Q_OBJECT

    const std::vector<Labels> example_{{0, 0, 0, 1, 1, 1, 2, 2, 2, 2},
                                       {0, 0, 0, 0, 0, 1, 1, 1, 1, 1},
                                       {0, 0, 1, 1, 1, 2, 2, 3, 3, 3},
                                       {0, 0, 0, 1, 1, 1, 1, 2, 2, 2}};

    /// A pool orders its members by their labels, so values are compared in ascending order.
    static bool sameValues(const auto& actual, const std::vector<double>& expected) {
        const auto close = [](double a, double b) { return std::abs(a - b) < 1e-4; };
        return std::ranges::equal(sortedValues(std::vector<double>(actual.begin(), actual.end())),
                                  sortedValues(expected), close);
    }

private Q_SLOTS:
    // Worked out from each method's published definition.
    void weightsMatchTheirDefinitions() {
        const Pool pool(membersFrom(example_), {});
        const auto influence = memberInfluence(pool, {});
        QVERIFY(sameValues(Eigen::ArrayXd::Map(influence.data(), 4).sqrt().eval(), {.9879, .7369, .9388, 1}));
        COMPARE_NEAR(pool.signatures().sharedVotes(pool.signatureOfRow()[2], pool.signatureOfRow()[3],
                                                   pool.signatures().byCluster(influence)) /
                         sumOf(influence),
                     .4189, 1e-4);
        QVERIFY(sameValues(clusterReliability(pool, {}),
                           {.5633, .3173, .3627, .1619, .1892, 1, .3173, .5353, 1, .5633, .1726, 1, 0}));
        QVERIFY(sameValues(memberQuality(pool, {}), {.4870, .3710, .4272, .4669}));
        QVERIFY(sameValues(memberVotes(pool, {}), {9.6711, 7.0822, 9.8513, 9.3954}));
        const int first = pool.signatures().partitions()[2].firstCluster;
        QVERIFY(sameValues(sharedNeighbourLikeness(pool, {}).col(first).eval(),
                           {1, .1106, 0, .6316, 0, .6569, .2778, 0, 0, .9490, .1026, 0}));
        QVERIFY(sameValues(clusterCoAssociation(pool, {}).col(first).eval(),
                           {3.5556, .8889, 0, 2.6667, 0, 3.6667, 2, 0, 0, 3.5556, .6667, 0}));
    }

    void theSearchFindsTheBestOfAllPartitions() {
        const Pool pool(membersFrom(example_), {});
        const Consensus best = consensusMethod("pareto").combine(pool, {}, {})[0];
        QCOMPARE(compacted(pool.expand(best.labels)), Labels({0, 0, 0, 1, 1, 2, 2, 3, 3, 3}));
        COMPARE_NEAR(best.agreement.mean, 0.621471, 1e-6);
        COMPARE_NEAR(best.agreement.deviation, 0.121856, 1e-6);
    }

    void incrementsKeepUpWithTheExactScore() {
        const Pool pool(membersFrom(noisyCopies(500, 7, 0.6, true)), {});
        Climber climber(pool.signatures(), pool.signatures().labelsOf(0), 0);
        QVERIFY(climber.sweep({}) > 0);
        COMPARE_NEAR(climber.agreement().mean, pool.agreementOfRows(pool.expand(climber.labels())).mean, 1e-12);
    }

    void oneFailedMemberDoesNotLoseThePool() {
        const auto failing = [&](Index failures) {
            return [&, failures](Index job) {
                if (job < failures) throw InputError("It would not converge.");
                return membersFrom({example_[job]});
            };
        };
        Notices notices;
        QCOMPARE(gatherMembers(4, notices, {}, failing(1)).size(), 3U);
        QVERIFY(notices.at(0).text.ends_with("left out: 1. It would not converge."));
        VERIFY_REFUSED(gatherMembers(4, notices, {}, failing(4)), "would not converge");
    }

    void crossingEqualPartitionsChangesNothing() {
        Random random(1);
        QCOMPARE(crossOver(example_[2], renumbered(example_[2], {3, 2, 0, 1}), {}, random),
                 std::pair(example_[2], example_[2]));
    }

    void theFrontIsStrictAndNeverOffersNoise() {
        auto labelings = noisyCopies(600, 8, 0.4);
        for (const int m : {0, 1, 2})
            std::ranges::transform(labelings[m], labelings[m].begin(), [](int label) { return label / 2; });
        const Pool pool(membersFrom(labelings), {});
        Labels shuffled = pool.signatures().labelsOf(0);
        Random(1).shuffle(shuffled);
        std::vector<double> bases;
        bases.reserve(labelings.size());
        for (const Labels& labels : labelings) bases.push_back(pool.agreementOfRows(labels).mean);
        for (const char* method : {"pareto", "pareto-paper"}) {
            Answers front = consensusMethod(method).combine(pool, {.minShare = 0.05, .starts = {shuffled}}, {});
            for (const Consensus& answer : front)
                QVERIFY(std::ranges::min(clusterSizes(pool.expand(answer.labels))) >= 30);
            std::erase_if(front, [](const Consensus& answer) { return !answer.onFront; });
            QVERIFY(!front.empty() && front.size() <= 50 && front.back().agreement.mean >= medianOf(bases) - 1e-9);
            QCOMPARE(std::ranges::count(front, true, &Consensus::knee), 1);
            for (std::size_t i = 1; i < front.size(); ++i)
                QVERIFY(front[i].agreement.mean < front[i - 1].agreement.mean &&
                        front[i].agreement.deviation < front[i - 1].agreement.deviation);
        }
    }

    void aSampledSearchSaysSoAndStillFindsTheGroups() {
        const Pool pool(membersFrom(noisyCopies(50'000, 16, 0.5)), {});
        const Consensus best = consensusMethod("pareto").combine(pool, {}, {})[0];
        QVERIFY(!best.note.empty());
        QVERIFY(adjustedRand(pool.expand(best.labels), noisyCopies(50'000, 1, 0)[0]) > 0.95);
    }

    void beatsEveryRivalAndMatchesSalso() {
        SKIP_WITHOUT(test::sharedFile("data/pools"));
        for (const auto& [name, salso] : {std::pair("500x10", 0.41673),
                                          {"1000x10", 0.49013},
                                          {"1500x10", 0.38180},
                                          {"500x5", 0.42302},
                                          {"1000x5", 0.66194},
                                          {"1500x5", 0.47895},
                                          {"50000x10", 0.42294},
                                          {"50000x30", 0.43607}}) {
            const Pool pool(membersFrom(sharedPool(std::string("booking_") + name)), {});
            const Answers ours = consensusMethod("pareto").combine(pool, {}, {});
            QVERIFY2(ours[0].agreement.mean >= salso - 1e-4, name);
            Names rivals = keysOf(consensusMethods());
            std::erase(rivals, "pareto");
            for (const MethodAnswers& rival : combineAll(pool, rivals, {2, pool.signatures().largestK()}, {})) {
                for (const Consensus& theirs : rival.answers) {
                    const auto same = std::ranges::find(ours, theirs.k, &Consensus::k);
                    QVERIFY2(same == ours.end() ? theirs.k < 2 || theirs.k > pool.signatures().largestK()
                                                : same->agreement.mean >= theirs.agreement.mean - 1e-9,
                             name);
                }
            }
        }
    }

    // The published figures are from Huang, Wang and Lai, "Locally weighted ensemble clustering".
    void rivalsReachTheirPublishedNmi() {
        SKIP_WITHOUT(test::sharedFile("data/pools"));
        const Names methods{"lwea", "lwgp", "gp-mgla", "weac-al", "mcla"};
        for (const auto& [name, published] :
             {std::pair<std::string, std::vector<double>>("IS", {.621, .629, .619, .600, .621}),
              {"MF", {.659, .682, .638, .609, .627}}}) {
            const auto all = sharedPool(name);
            const Labels truth = sharedPool(name + ".truth")[0];
            std::vector<double> means(methods.size());
            for (int draw = 0; draw < 10; ++draw) {
                const Pool pool(membersFrom(gather(all, Random(draw).sample(100, 10))), {});
                const auto results = combineAll(pool, methods, {clusterCount(truth), clusterCount(truth)}, {});
                for (std::size_t m = 0; m < methods.size(); ++m)
                    means[m] +=
                        normalisedMutualInformation(contingency(pool.expand(results[m].answers[0].labels), truth),
                                                    NmiScale::Geometric) /
                        10;
            }
            for (std::size_t m = 0; m < methods.size(); ++m)
                QVERIFY2(means[m] > published[m] - 0.03, methods[m].c_str());
        }
    }
};

TESSERA_SUITE(ConsensusContract)
TESSERA_SUITE(ConsensusTest)

}  // namespace tessera

#include "consensus_test.moc"
