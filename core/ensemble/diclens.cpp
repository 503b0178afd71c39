#include "core/base/parallel.h"
#include "core/ensemble/reliability.h"
#include "core/ensemble/rivals.h"
#include "core/numeric/agglomerate.h"

namespace tessera {
namespace {

/// Each signature goes to the meta-cluster in which the most clusters hold it; a tie to the lowest.
Labels voteForMetaClusters(const Signatures& signatures, const Labels& metaOfCluster) {
    Labels labels(signatures.count());
    std::vector<int> votes(metaOfCluster.size());
    for (int s = 0; s < signatures.count(); ++s) {
        std::pair best(0, 0);
        for (const auto cluster : signatures[s]) {
            if (cluster != signatures.blank())
                best = std::max(best, {++votes[metaOfCluster[cluster]], -metaOfCluster[cluster]});
        }
        for (const auto cluster : signatures[s]) {
            if (cluster != signatures.blank()) votes[metaOfCluster[cluster]] = 0;
        }
        labels[s] = -best.second;
    }
    return compacted(std::move(labels));
}

struct Level {
    int k = 0;
    double within = 0;
    double between = 0;
};

Level scoreLevel(const Signatures& signatures, const Labels& labels) {
    const Eigen::MatrixXd counts = signatures.countsIn(labels);
    const Eigen::ArrayXd sizes = counts.colwise().sum().transpose() / signatures.memberCount();
    const auto labelled = counts.topRows(signatures.clusterCount()).array();
    const Eigen::ArrayXd together = (labelled * (labelled - 1)).colwise().sum().transpose();
    const Eigen::MatrixXd shares = labelled.rowwise() / sizes.transpose();
    const int k = toInt(counts.cols());
    return {k, (together / (sizes * (sizes - 1)).max(1)).mean(),
            k > 1 ? (shares.rowwise().sum().squaredNorm() - shares.squaredNorm()) / (k * (k - 1)) : 0};
}

}  // namespace

Answers diclens(const Pool& pool, const ConsensusRequest& request, const RunContext& context) {
    const Signatures& signatures = pool.signatures();
    const Eigen::MatrixXd likeness = clusterCoAssociation(pool, context);
    const auto tree =
        maximumSpanningTree(signatures.clusterCount(), [&](int a, int b) { return likeness(b, a); }, context);
    const Signatures sample = signatures.sample(30'000, request.seed);
    const int count =
        std::min(signatures.clusterCount(), std::max(300, 300'000'000 / (sample.count() * sample.memberCount()))) - 1;
    const auto levels = parallelMap(count, context, [&](Index i) {
        return scoreLevel(sample, voteForMetaClusters(sample, cutTree(tree, toInt(i) + 2)));
    });
    const double mostWithin = std::max(1e-9, std::ranges::max(levels, {}, &Level::within).within);
    const double mostBetween = std::max(1e-9, std::ranges::max(levels, {}, &Level::between).between);
    const bool forced = request.minK > 0 && request.minK == request.maxK;
    // A level with the count asked for outranks all others.
    const auto merit = [&](int i) {
        const Level& level = levels[i];
        return std::tuple(level.k > 1, forced && level.k == request.minK,
                          level.within / mostWithin - level.between / mostBetween);
    };
    Consensus answer{voteForMetaClusters(signatures, cutTree(tree, argMax(count, merit) + 2))};
    if (sample.count() < signatures.count() || count + 1 < signatures.clusterCount()) {
        answer.note = phrase("Approximate: the first {} levels were compared, on {} label patterns.", count,
                             grouped(sample.count()));
    }
    return {answer};
}

}  // namespace tessera
