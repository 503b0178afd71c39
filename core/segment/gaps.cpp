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

struct Group {
    Points points;
    Eigen::VectorXd mean;
    Eigen::MatrixXd covariance;
};

/// Along the line that best tells two groups apart: the count in the emptiest window between them, against that in the
/// fuller window of the smaller side, with two standard errors' benefit of the doubt.
double valleyDepth(const Group& a, const Group& b) {
    const double rows = toReal(a.points.rows() + b.points.rows());
    const double dimensions = toReal(a.mean.size());
    Eigen::MatrixXd pooled = (a.covariance * toReal(a.points.rows()) + b.covariance * toReal(b.points.rows())) / rows;
    // Shrunk, since few rows in many dimensions can always be told apart.
    pooled.diagonal().array() += pooled.trace() / dimensions * (0.01 + 8 * dimensions / rows) + 1e-12;
    const auto factor = inverseCholesky(pooled);
    if (!factor) return kInfinity;
    const Eigen::VectorXf direction = (factor->transpose() * (*factor * (b.mean - a.mean))).cast<float>();
    std::vector<float> line(a.points.rows() + b.points.rows());
    Eigen::VectorXf::Map(line.data(), a.points.rows()) = a.points * direction;
    Eigen::VectorXf::Map(&line[a.points.rows()], b.points.rows()) = b.points * direction;
    const double from = a.mean.cast<float>().dot(direction);
    const double length = b.mean.cast<float>().dot(direction) - from;
    if (length <= 0) return kInfinity;
    constexpr int kSteps = 24;
    constexpr int kWindow = 8;
    std::array<double, 2 * kSteps + 1> below{};
    for (const float place : line) {
        const double step = (place - from) / length * kSteps + kSteps / 2.0;
        if (step >= 0 && step < 2 * kSteps) ++below[toInt(step) + 1];
    }
    std::partial_sum(below.begin(), below.end(), below.begin());
    const auto around = [&](int step) { return below[step + kWindow / 2] - below[step - kWindow / 2]; };
    double depth = kInfinity;
    for (int valley = kSteps / 2 + 3; valley <= 3 * kSteps / 2 - 3; ++valley) {
        std::array<double, 2> peaks{1e-9, 1e-9};
        for (int step = kWindow / 2; step <= 2 * kSteps - kWindow / 2; ++step) peaks[toInt(step > valley)] = std::max(peaks[toInt(step > valley)], around(step));
        // The square root of a count has a standard error of one half.
        depth = std::min(depth, std::pow((std::sqrt(around(valley)) + 2 * std::sqrt(0.5)) / std::sqrt(std::min(peaks[0], peaks[1])), 2));
    }
    return depth;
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

GapTest::GapTest(Points points, const RunContext& context) : points_(std::move(points)), links_(points_.rows()) {
    const Neighbours near = nearestNeighbours(points_, points_, std::clamp(toInt(std::sqrt(points_.rows()) / 2.5), 4, 15), context);
    for (int i = 0; i < countOf(near.rows); ++i) {
        links_[i / near.count].push_back(near.rows[i]);
        links_[near.rows[i]].push_back(i / near.count);
    }
}

double GapTest::leak(const Labels& labels) const {
    double crossing = 0;
    double all = 0;
    for (std::size_t row = 0; row < links_.size(); ++row) {
        all += toReal(links_[row].size());
        for (const auto other : links_[row]) crossing += toReal(labels[other] != labels[row]);
    }
    return crossing / all;
}

/// The links that a cut through the group's middle would sever. Rows are ordered by their steps from one end, which
/// follows a bent shape.
double GapTest::crossSection(const Rows& rows, const Labels& labels) const {
    Rows order;
    Rows place(labels.size());
    for (int start = rows[0], pass = 0; pass < 2; ++pass, start = order.back()) {
        order = {start};
        std::ranges::fill(place, -1);
        place[start] = 0;
        for (std::size_t next = 0; next < order.size(); ++next) {
            for (const auto other : links_[order[next]]) {
                if (place[other] >= 0 || labels[other] != labels[start]) continue;
                place[other] = countOf(order);
                order.push_back(other);
            }
        }
    }
    std::vector<double> severed(order.size() + 1);
    for (const auto row : order) {
        for (const auto other : links_[row]) {
            if (place[other] <= place[row]) continue;
            ++severed[place[row]];
            --severed[place[other]];
        }
    }
    std::partial_sum(severed.begin(), severed.end(), severed.begin());
    return medianOf({severed.begin() + std::ssize(order) / 4, severed.begin() + 3 * std::ssize(order) / 4 + 1});
}

double GapTest::closeness(const Labels& labels) const {
    const int k = clusterCount(labels);
    const auto members = rowsByCluster(labels, k);
    if (k < 2 || std::ranges::min(members, {}, &Rows::size).size() < 4) return kInfinity;
    Eigen::MatrixXd between = Eigen::MatrixXd::Zero(k, k);
    for (std::size_t row = 0; row < links_.size(); ++row) {
        for (const auto other : links_[row]) between(labels[row], labels[other]) += toReal(labels[row] != labels[other]);
    }
    std::vector<double> sections;
    std::vector<Group> groups;
    double worst = 0;
    for (int a = 0; a < k; ++a) {
        sections.push_back(crossSection(members[a], labels) + 1e-9);
        // Cells of one cloud can look divided pair by pair, but each is open to its neighbours on many sides.
        worst = std::max(worst, between.row(a).sum() / sections[a] / tune("LEAK", 1.0));
        const Points own = pickRows(points_, members[a]);
        groups.push_back({own, own.colwise().mean().transpose().cast<double>(), covarianceOf(own)});
    }
    for (int a = 0; a < k && worst < 2; ++a) {
        for (int b = 0; b < a; ++b) {
            const double neck = between(a, b) / std::min(sections[a], sections[b]) / tune("NECK", 0.1);
            if (neck > worst) worst = std::max(worst, std::min(neck, valleyDepth(groups[a], groups[b]) / tune("VALLEY", 0.8)));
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
