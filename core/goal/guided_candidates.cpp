#include "core/base/labels.h"
#include "core/base/limits.h"
#include "core/goal/candidates.h"
#include "core/numeric/dense.h"
#include "core/numeric/lloyd.h"
#include "core/numeric/nearest.h"
#include "core/segment/strategies.h"

namespace tessera {
namespace {

/// The estimate's weight. At 1, losing a tenth of the likeness costs as much as losing a tenth of the goal.
constexpr std::array kGoalWeights{0.0, 0.3, 0.7, 1.1, 1.6, 2.3, 3.5, 8.0, 100.0};
/// Centres are sought on this many numbers, within these bounds on rows.
constexpr Index kSearchedCells = 250'000;
constexpr Index kFewestSearchedRows = 2'000;
constexpr Index kMostSearchedRows = 4'000;
constexpr Index kRowsOfFreshStarts = 1'000;
constexpr double kSearchTolerance = 2e-3;
constexpr int kBalancingRounds = 4;

double varianceOf(const Points& points) {
    return (points.rowwise() - points.colwise().mean()).squaredNorm() / toReal(points.rows());
}

/// The squared distances less each row's own square, which decides nothing. A column for each row.
Eigen::MatrixXf costsTo(const Points& centres, const Points& points) {
    return (-2 * centres * points.transpose()).colwise() + centres.rowwise().squaredNorm();
}

Labels cheapest(const Eigen::MatrixXf& costs, const Eigen::VectorXf& handicaps) {
    Labels labels(costs.cols());
    for (Index row = 0; row < costs.cols(); ++row) (costs.col(row) + handicaps).minCoeff(&labels[row]);
    return labels;
}

/// Favours the smallest segment just enough, again and again, until each has its share. Empty if that fails.
Eigen::VectorXf handicapsFor(const Eigen::MatrixXf& costs, double minShare) {
    const Index k = costs.rows();
    const double fewest = std::max(1.0, minShare * toReal(costs.cols()));
    // A little more than it needs, since the next segment to be favoured takes some back.
    constexpr double kSpare = 1.03;
    constexpr Index kAttemptsEach = 6;
    constexpr float kRounding = 1e-4F;
    const Index aimedAt = std::min(costs.cols() / k, static_cast<Index>(kSpare * fewest) + 1);
    Eigen::VectorXf handicaps = Eigen::VectorXf::Zero(k);
    for (Index attempt = 0; attempt < kAttemptsEach * k; ++attempt) {
        auto sizes = clusterSizes(cheapest(costs, handicaps));
        sizes.resize(k);
        const int smallest = argMax(k, [&](int segment) { return -sizes[segment]; });
        if (toReal(sizes[smallest]) >= fewest) return handicaps.array() - handicaps.minCoeff();

        Eigen::VectorXf rivals = handicaps;
        rivals[smallest] = std::numeric_limits<float>::infinity();
        Eigen::VectorXf shortfalls = costs.row(smallest) - (costs.colwise() + rivals).colwise().minCoeff();
        std::ranges::nth_element(shortfalls, shortfalls.begin() + aimedAt - 1);
        // Half way to the next row, so that none lies on the border.
        const float last = shortfalls[aimedAt - 1];
        const float next = (shortfalls.array() > last + kRounding * std::abs(last))
                               .select(shortfalls, shortfalls.maxCoeff() + 1)
                               .minCoeff();
        handicaps[smallest] = -(last + next) / 2;
    }
    return {};
}

/// The better of going on from the last labels and of starting afresh, with each segment held to its share.
Labels clustersIn(const Points& guided, const Labels& last, int k, const GoalGround& ground, Seed seed,
                  const RunContext& context) {
    const KMeansOptions options{.k = k, .starts = 2, .iterations = 40, .seed = seed, .tolerance = kSearchTolerance};
    KMeansFit best = refineCentres(guided, clusterMeans(guided, last, k), options, context);
    const Points fresh = kMeans(guided.topRows(std::min(kRowsOfFreshStarts, guided.rows())), options, context).centres;
    if (KMeansFit other = refineCentres(guided, fresh, options, context);
        fresh.rows() == k && other.inertia < best.inertia)
        best = std::move(other);

    Labels labels = std::move(best.labels);
    if (smallestShare(labels) >= ground.minShare) return labels;
    for (int round = 0; round < kBalancingRounds; ++round) {
        const Eigen::MatrixXf costs = costsTo(clusterMeans(guided, labels, k), guided);
        const Eigen::VectorXf handicaps = handicapsFor(costs, ground.minShare);
        if (handicaps.size() > 0) labels = cheapest(costs, handicaps);
    }
    return labels;
}

/// From the highest held-out mean down.
Rows orderByGoal(const Labels& heldOut, int k, const Targets& targets) {
    const Points means = clusterMeans(pickRows(targets.values, targets.known), gather(heldOut, targets.known), k);
    return orderBy(k, [&](int segment) { return -means(segment, 0); });
}

/// Carries the centres to all rows, by the whole predictor and by the held-out estimates.
std::optional<GoalCandidate> candidateOf(const Points& centroids, const Points& estimates, double weight,
                                         const GoalGround& ground) {
    const int k = toInt(centroids.rows());
    const Eigen::MatrixXf unguided = costsTo(centroids, ground.points);
    const auto costsBy = [&](const Points& own) -> Eigen::MatrixXf {
        return unguided + static_cast<float>(weight) * costsTo(estimates, own);
    };
    const Eigen::MatrixXf costs = costsBy(ground.fit.estimates.back());
    const Eigen::VectorXf handicaps = handicapsFor(costs, ground.minShare);
    if (handicaps.size() == 0) return std::nullopt;

    const Labels heldOut = cheapest(costsBy(ground.fit.heldOut), handicaps);
    const Rows order = orderByGoal(heldOut, k, ground.targets);
    const Guide guide{nullptr, weight, pickRows(estimates, order),
                      gather(std::vector<double>(handicaps.begin(), handicaps.end()), order)};
    return GoalCandidate{{.method = "goal",
                          .name = phrase("Goal search"),
                          .kind = Solution::Kind::ForGoal,
                          .labels = renumbered(cheapest(costs, handicaps), inverted(order)),
                          .k = k,
                          .askedK = k,
                          .model = std::make_shared<Classifier>(
                              Classifier{.prototypes = {pickRows(centroids, order), allRows(k)}, .guide = guide}),
                          .heldOut = renumbered(heldOut, inverted(order))}};
}

}  // namespace

std::vector<GoalCandidate> guidedCandidates(const GoalGround& ground, const Labels& start, const RunContext& context) {
    const int k = clusterCount(start);
    const Index rows = std::min(ground.points.rows(), std::clamp(kSearchedCells / ground.points.cols(),
                                                                 kFewestSearchedRows, kMostSearchedRows));
    const Points points = ground.points.topRows(rows);
    const Points compact = withoutFlatAxes(points);
    const Points estimates = ground.fit.estimates.back().topRows(rows);
    Labels labels(start.begin(), start.begin() + rows);
    const double unit = explainedShare(points, labels) * varianceOf(points) / varianceOf(estimates);
    if (!std::isfinite(unit)) return {};

    std::vector<GoalCandidate> candidates;
    for (int step = 0; step < countOf(kGoalWeights); ++step) {
        const double weight = unit * kGoalWeights[step];
        Labels found = clustersIn(guidedPoints(compact, estimates, weight), labels, k, ground,
                                  deriveSeed(ground.seed, step), context);
        if (clusterCount(found) < k ||
            std::ranges::min(clusterSizes(found)) < std::min<Index>(limits::kFewestShown, rows / k))
            continue;
        labels = std::move(found);
        if (auto candidate =
                candidateOf(clusterMeans(points, labels, k), clusterMeans(estimates, labels, k), weight, ground))
            candidates.push_back(std::move(*candidate));
    }
    return candidates;
}

}  // namespace tessera
