#include "core/segment/vote.h"

#include "core/base/labels.h"
#include "core/base/limits.h"
#include "core/base/parallel.h"
#include "core/numeric/nearest.h"
#include "core/numeric/tiles.h"

namespace tessera {
namespace {

/// A consensus that a vote can express is learnt in far fewer.
constexpr int kMostPasses = 30;
/// The largest weight is rounded to this, which keeps the penalties within the whole numbers of a float.
constexpr double kFinestWeight = 10'000;

/// In double precision and with ties to the first, as in SQL.
Labels nearestCentresOf(const Voter& voter, const Eigen::MatrixXd& points) {
    const Tiles tiles(Eigen::MatrixXd(points(Eigen::all, voter.columns)));
    Labels nearest(points.rows());
    std::vector<double> least(points.rows(), kInfinity);
    std::vector<double> distances(tiles.padded());
    for (int centre = 0; centre < voter.centres.rows(); ++centre) {
        kernels::leastDistances(tiles.all(),
                                rowByRow(Eigen::MatrixXd(voter.centres(centre, voter.columns).cast<double>())),
                                distances.data());
        for (Index row = 0; row < points.rows(); ++row) {
            nearest[row] = distances[row] < least[row] ? centre : nearest[row];
            least[row] = std::min(least[row], distances[row]);
        }
    }
    return nearest;
}

/// `ballots` has a column for each point, with the place of each voter's cluster among all. Gives a column of weights
/// for each of those clusters: the last if they make no mistake, and otherwise the mean over all steps.
Eigen::MatrixXd perceptronWeights(const Eigen::MatrixXi& ballots, Index clusters, const Labels& segments,
                                  const RunContext& context) {
    const int k = clusterCount(segments);
    Eigen::MatrixXd weights = Eigen::MatrixXd::Zero(k, clusters);
    Eigen::MatrixXd timedChanges = weights;
    Eigen::VectorXd votes(k);
    double step = 0;
    for (int pass = 0; pass < kMostPasses; ++pass) {
        context.checkStop();
        Index mistakes = 0;
        for (Index point = 0; point < ballots.cols(); ++point, ++step) {
            votes.setZero();
            for (const int cluster : ballots.col(point)) votes += weights.col(cluster);
            const int right = segments[point];
            const double own = std::exchange(votes[right], -kInfinity);
            Index rival = 0;
            if (own > votes.maxCoeff(&rival)) continue;
            ++mistakes;
            for (const int cluster : ballots.col(point)) {
                for (const auto& [segment, change] : {std::pair<Index, double>(right, 1), {rival, -1}}) {
                    weights(segment, cluster) += change;
                    timedChanges(segment, cluster) += change * step;
                }
            }
        }
        if (mistakes == 0) return weights;
    }
    return weights - timedChanges / step;
}

}  // namespace

Eigen::MatrixXd Vote::penaltiesOf(const Eigen::MatrixXd& points) const {
    Eigen::MatrixXd sums = Eigen::MatrixXd::Zero(points.rows(), voters[0].penalties.cols());
    for (const Voter& voter : voters)
        sums += voter.penalties(nearestCentresOf(voter, points), Eigen::all).cast<double>();
    return sums;
}

Voter voterFor(const Dataset& data, const Labels& labels, const Rows& features) {
    Voter voter;
    for (const FeatureBlock& feature : features.empty() ? data.features : gather(data.features, features)) {
        for (Index column = 0; column < feature.columns; ++column)
            voter.columns.push_back(toInt(feature.firstColumn + column));
    }
    std::ranges::sort(voter.columns);
    // The mean of a few rows would give customers away.
    const auto sizes = clusterSizes(labels);
    Rows kept = allRows(std::ssize(sizes));
    std::erase_if(kept, [&](int cluster) { return sizes[cluster] < limits::kFewestShown; });
    voter.centres = Points::Zero(std::ssize(kept), data.points.cols());
    voter.centres(Eigen::all, voter.columns) = clusterMeans(data.points, labels, countOf(sizes))(kept, voter.columns);
    return voter;
}

Vote fitVote(std::vector<Voter> voters, const Points& points, const Labels& segments, const RunContext& context) {
    Rows firstCluster{0};
    for (const Voter& voter : voters) firstCluster.push_back(firstCluster.back() + toInt(voter.centres.rows()));
    const Eigen::MatrixXd exact = points.cast<double>();
    const auto nearest =
        parallelMap(std::ssize(voters), context, [&](Index v) { return nearestCentresOf(voters[v], exact); });
    const Eigen::MatrixXi ballots = Eigen::MatrixXi::NullaryExpr(
        std::ssize(voters), points.rows(), [&](Index v, Index row) { return firstCluster[v] + nearest[v][row]; });
    Eigen::MatrixXd weights = perceptronWeights(ballots, firstCluster.back(), segments, context);
    weights = (weights * kFinestWeight / std::max(1.0, weights.cwiseAbs().maxCoeff())).array().round();
    const Index k = weights.rows();
    Eigen::MatrixXd penalties = toReal(k) * (weights.colwise().maxCoeff().replicate(k, 1) - weights);
    // The segment's own place, once for each point, settles ties.
    penalties.leftCols(firstCluster[1]).colwise() +=
        Eigen::VectorXd::LinSpaced(k, 0, toReal(k - 1)).array().round().matrix();
    for (std::size_t v = 0; v < voters.size(); ++v)
        voters[v].penalties = penalties.middleCols(firstCluster[v], voters[v].centres.rows()).transpose().cast<float>();
    return {std::move(voters)};
}

}  // namespace tessera
