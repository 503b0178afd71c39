#include "core/segment/gaps.h"

#include "core/base/labels.h"
#include "core/base/statistics.h"
#include "core/numeric/dense.h"

namespace tessera {
namespace {

Rows ascending(const Eigen::VectorXf& values) {
    return orderBy(values.size(), [&](int row) { return values[row]; });
}

/// Calls back with each stretch of equal values in `order`.
template <class Visit>
void forTies(const Eigen::VectorXf& values, const Rows& order, const Visit& visit) {
    for (Index begin = 0, end = 0; begin < values.size(); begin = end) {
        while (end < values.size() && values[order[end]] == values[order[begin]]) ++end;
        visit(begin, end);
    }
}

/// On a line, chance alone leaves clean gaps between neighbours. So the emptiest stretch between two groups must also
/// hold clearly fewer rows than an equal stretch around either group's median.
double valleyDepth(const std::vector<double>& sorted, double one, double other) {
    const double reach = std::abs(other - one) / 6;
    const auto around = [&](double place) { return toReal(std::ranges::upper_bound(sorted, place + reach) - std::ranges::lower_bound(sorted, place - reach)); };
    double valley = kInfinity;
    for (int step = 2; step <= 10; ++step) valley = std::min(valley, around(std::lerp(one, other, step / 12.0)));
    // The square root of a count has a standard error of one half.
    return std::pow(std::sqrt(valley) + 2, 2) / (0.8 * std::min(around(one), around(other)));
}

}  // namespace

bool isContinuous(const Dataset& data, const FeatureBlock& feature) {
    if (feature.columns > 1) return false;
    const Eigen::VectorXf values = data.points.col(feature.firstColumn);
    Index distinct = 0;
    Index commonest = 0;
    forTies(values, ascending(values), [&](Index begin, Index end) {
        ++distinct;
        commonest = std::max(commonest, end - begin);
    });
    return distinct > std::min<Index>(12, values.size() / 4) && 3 * commonest < 2 * values.size();
}

Rows continuousColumns(const Dataset& data) {
    Rows columns;
    for (const FeatureBlock& feature : data.features) {
        if (isContinuous(data, feature)) columns.push_back(toInt(feature.firstColumn));
    }
    return columns;
}

Points continuousPart(const Dataset& data, Seed seed) {
    Points points = pickColumns(data.points, continuousColumns(data));
    Random random(seed);
    for (auto column : points.colwise()) {
        const Eigen::VectorXf values = column;
        const Rows order = ascending(values);
        forTies(values, order, [&](Index begin, Index end) {
            const float below = begin > 0 ? values[order[begin]] - values[order[begin - 1]] : 1e30F;
            const float above = end < values.size() ? values[order[end]] - values[order[begin]] : 1e30F;
            for (Index i = begin; i < end && end - begin > 1; ++i) column[order[i]] += std::min(below, above) * static_cast<float>(random.uniform() - 0.5);
        });
    }
    return points.cols() > 16 ? principalScores(points, 16) : points;
}

GapTest::GapTest(Points points, const RunContext& context) : points_(std::move(points)), links_(points_.rows()), reach_(points_.rows(), 1e-18F) {
    const Neighbours near = nearestNeighbours(points_, points_, 1 + std::clamp(toInt(2 * std::log(points_.rows())), 6, 16), context);
    for (int i = 0; i < countOf(near.rows); ++i) reach_[i / near.count] += near.squaredDistances[i] / static_cast<float>(near.count - 1);
    for (int i = 0; i < countOf(near.rows); ++i) {
        const int from = i / near.count;
        const int to = near.rows[i];
        // By the tighter of the two ends, so that a stray row does not tie two dense groups together.
        const float strength = std::exp(-1.5F * near.squaredDistances[i] / std::min(reach_[from], reach_[to]));
        links_[from].push_back({to, strength});
        links_[to].push_back({from, strength});
    }
    if (const Eigen::VectorXd spreads = symmetricEigenpairs(covarianceOf(points_)).values; spreads[0] > 0.97 * spreads.sum()) {
        const Points scores = principalScores(points_, 1);
        line_.assign(scores.data(), scores.data() + scores.size());
    }
}

double GapTest::leak(const Labels& labels) const {
    double crossing = 0;
    double all = 0;
    for (std::size_t row = 0; row < links_.size(); ++row) {
        for (const Link& link : links_[row]) {
            all += link.strength;
            crossing += labels[link.to] != labels[row] ? link.strength : 0;
        }
    }
    return crossing / all;
}

/// Orders the group's rows by their steps from `start`, which follows a bent shape. Gives the thinnest cut in the middle
/// half of that order, and moves `start` to the far end.
double GapTest::sweepFrom(std::int32_t& start, const Labels& labels) const {
    Rows order{start};
    Rows place(labels.size(), -1);
    place[start] = 0;
    std::vector<double> severed(labels.size());
    for (int next = 0; next < countOf(order); ++next) {
        for (const Link& link : links_[order[next]]) {
            if (labels[link.to] != labels[start]) continue;
            if (place[link.to] < 0) {
                place[link.to] = countOf(order);
                order.push_back(link.to);
            }
            severed[next] += place[link.to] > next ? link.strength : place[link.to] < next ? -link.strength : 0;
        }
    }
    start = order.back();
    std::partial_sum(severed.begin(), severed.begin() + std::ssize(order), severed.begin());
    return *std::min_element(severed.begin() + std::ssize(order) / 4, severed.begin() + 3 * std::ssize(order) / 4 + 1);
}

/// One sweep is noisy, so this is the mean of four: from both ends, as found from two rows.
double GapTest::crossSection(const Rows& rows, const Labels& labels) const {
    double sum = 0;
    const auto densest = [&](auto begin, auto end) { return *std::min_element(begin, end, [&](int a, int b) { return reach_[a] < reach_[b]; }); };
    const auto middle = rows.begin() + std::ssize(rows) / 2;
    for (std::int32_t start : {densest(rows.begin(), middle), densest(middle, rows.end())}) {
        sweepFrom(start, labels);
        for (int end = 0; end < 2; ++end) sum += sweepFrom(start, labels);
    }
    return std::max(1e-9, sum / 4);
}

double GapTest::closeness(const Labels& labels) const {
    // A cut through one cloud severs at least as much as its halves' own middles, so less is a neck. Small groups
    // have thin spots by chance, and each cell of a cloud is open to its neighbours on many sides.
    constexpr double kNeck = 0.97;
    constexpr double kChanceRows = 8;
    constexpr double kOpenness = 1.25;
    const int k = clusterCount(labels);
    const auto members = rowsByCluster(labels, k);
    if (k < 2 || std::ranges::min(members, {}, &Rows::size).size() < 4) return kInfinity;
    Eigen::MatrixXd between = Eigen::MatrixXd::Zero(k, k);
    for (std::size_t row = 0; row < links_.size(); ++row) {
        for (const Link& link : links_[row]) between(labels[row], labels[link.to]) += labels[row] != labels[link.to] ? link.strength : 0;
    }
    const std::vector<double> sorted = sortedValues(line_);
    std::vector<double> sections;
    std::vector<double> medians;
    double worst = 0;
    for (int a = 0; a < k && worst < 2; ++a) {
        sections.push_back(crossSection(members[a], labels));
        if (!line_.empty()) medians.push_back(medianOf(gather(line_, members[a])));
        worst = std::max(worst, between.row(a).sum() / sections[a] / kOpenness);
        for (int b = 0; b < a; ++b) {
            const double chance = kChanceRows / toReal(std::min(members[a].size(), members[b].size()));
            worst = std::max(worst, (between(a, b) / std::min(sections[a], sections[b]) + chance) / kNeck);
            if (!line_.empty()) worst = std::max(worst, valleyDepth(sorted, medians[a], medians[b]));
        }
    }
    return worst;
}

Dataset structureless(const Dataset& data, Seed seed) {
    Random random(seed);
    const Eigenpairs axes = symmetricEigenpairs(covarianceOf(data.points));
    Points noise(data.points.rows(), data.points.cols());
    for (float& value : noise.reshaped()) value = static_cast<float>(random.normal());
    Dataset null{noise * (axes.vectors * axes.values.cwiseMax(0).cwiseSqrt().asDiagonal()).transpose().cast<float>(), data.features};
    for (const FeatureBlock& feature : data.features) {
        const Eigen::VectorXf values = data.points.col(feature.firstColumn);
        auto column = null.points.col(feature.firstColumn);
        if (!isContinuous(data, feature)) {
            const Rows donors = gather(ascending(values), inverted(ascending(column)));
            null.points.middleCols(feature.firstColumn, feature.columns) = pickRows(data.points.middleCols(feature.firstColumn, feature.columns), donors);
            continue;
        }
        const Moments moments = momentsOf(std::vector<double>(values.begin(), values.end()));
        // A log-normal curve with this skewness.
        const double root = 2 * std::sinh(std::asinh(moments.skewness / 2) / 3);
        const double shape = std::copysign(std::sqrt(std::log1p(root * root)) + 1e-2, root);
        const auto standard = column.array().cast<double>() / moments.deviation;
        column = (((standard * shape - shape * shape / 2).exp() - 1) / std::copysign(std::sqrt(std::expm1(shape * shape)), shape) * moments.deviation).cast<float>();
    }
    return null;
}

}  // namespace tessera
