#include "core/segment/gaps.h"

#include "core/base/labels.h"
#include "core/base/parallel.h"
#include "core/base/statistics.h"
#include "core/numeric/dense.h"

namespace tessera {
namespace {

/// Calls back with each stretch of equal values in `order`.
template <class Visit>
void forTies(const Eigen::VectorXf& values, const Rows& order, const Visit& visit) {
    for (Index begin = 0, end = 0; begin < values.size(); begin = end) {
        while (end < values.size() && values[order[end]] == values[order[begin]]) ++end;
        visit(begin, end);
    }
}

/// Along a line, chance alone leaves clean gaps between neighbours. So where two groups lie on one, the emptiest
/// stretch between them must hold clearly fewer rows than an equal stretch around either's centre. Zero for other
/// pairs.
double valleyDepth(const Points& first, const Points& second) {
    Points both(first.rows() + second.rows(), first.cols());
    both << first, second;
    const Eigen::RowVectorXf direction = (second.colwise().mean() - first.colwise().mean()).normalized();
    const Eigen::VectorXf line = both * direction.transpose();
    if ((line.array() - line.mean()).square().sum() < 0.9F * (both.rowwise() - both.colwise().mean()).squaredNorm())
        return 0;
    const auto sorted = sortedValues(std::vector<double>(line.begin(), line.end()));
    const double one = line.head(first.rows()).mean();
    const double other = line.tail(second.rows()).mean();
    const double reach = std::abs(other - one) / 6;
    const auto around = [&](double place) {
        return toReal(std::ranges::upper_bound(sorted, place + reach) -
                      std::ranges::lower_bound(sorted, place - reach));
    };
    double valley = kInfinity;
    for (int step = 2; step <= 10; ++step) valley = std::min(valley, around(std::lerp(one, other, step / 12.0)));
    // The square root of a count has a standard error of one half.
    return std::pow(std::sqrt(valley) + 1.8, 2) / std::min(around(one), around(other));
}

}  // namespace

Rows ascending(const Eigen::VectorXf& values) {
    return orderOfValues({values.data(), static_cast<std::size_t>(values.size())});
}

Rows gapRows(const Dataset& data) {
    Rows rows = data.measuredRows(0.2);
    rows.resize(std::min<std::size_t>(rows.size(), 5000));
    return rows;
}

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

std::vector<GapView> gapViews(const Dataset& data) {
    GapView all;
    GapView flat{.bar = 0.4};
    for (const FeatureBlock& feature : data.features) {
        if (!isContinuous(data, feature)) continue;
        all.columns.push_back(toInt(feature.firstColumn));
        Eigen::ArrayXd values = data.points.col(feature.firstColumn).cast<double>();
        values -= values.mean();
        values /= std::sqrt(values.square().mean());
        // Kurtosis less squared skewness is 3 for a bell curve, 1.8 for a flat spread and 1 for two points.
        if (values.square().square().mean() - std::pow(values.cube().mean(), 2) < 2)
            flat.columns.push_back(all.columns.back());
    }
    if (all.columns.empty()) return {};
    if (4 * all.columns.size() <= 3 * data.features.size()) return {{all.columns, flat.bar}};
    return flat.columns.empty() || flat.columns == all.columns ? std::vector{all} : std::vector{all, flat};
}

Points pointsIn(const Dataset& data, const GapView& view, Seed seed) {
    Points points = pickColumns(data.points, view.columns);
    Random random(seed);
    for (auto column : points.colwise()) {
        const Eigen::VectorXf values = column;
        const Rows order = ascending(values);
        forTies(values, order, [&](Index begin, Index end) {
            const float below = begin > 0 ? values[order[begin]] - values[order[begin - 1]] : 1e30F;
            const float above = end < values.size() ? values[order[end]] - values[order[begin]] : 1e30F;
            // Half way to each neighbour, since after a logarithm the step from 1 to 2 is twice that from 2 to 3. A
            // still longer step is a real gap.
            const float down = std::min(below, 2 * above) / 2;
            const float up = std::min(above, 2 * below) / 2;
            for (Index i = begin; i < end && end - begin > 1; ++i)
                column[order[i]] += std::lerp(-down, up, static_cast<float>(random.uniform()));
        });
    }
    return points.cols() > 16 ? principalScores(points, 16) : points;
}

GapTest::GapTest(Points points, const RunContext& context)
    : points_(std::move(points)), links_(points_.rows()), reach_(points_.rows(), 1e-18F) {
    const Neighbours near =
        nearestNeighbours(points_, points_, 1 + std::clamp(toInt(2 * std::log(points_.rows())), 6, 16), context);
    for (int i = 0; i < countOf(near.rows); ++i)
        reach_[i / near.count] += near.squaredDistances[i] / static_cast<float>(near.count - 1);
    for (int i = 0; i < countOf(near.rows); ++i) {
        const int from = i / near.count;
        const int to = near.rows[i];
        // By the tighter of the two ends, so that a stray row does not tie two dense groups together.
        const float strength = std::exp(-1.5F * near.squaredDistances[i] / std::min(reach_[from], reach_[to]));
        links_[from].push_back({to, strength});
        links_[to].push_back({from, strength});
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

/// Orders the group's rows by their steps from `start`, which follows a bent shape. Gives the thinnest cut in the
/// middle half of that order, and moves `start` to the far end.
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
    const auto densest = [&](auto begin, auto end) {
        return *std::min_element(begin, end, [&](int a, int b) { return reach_[a] < reach_[b]; });
    };
    const auto middle = rows.begin() + std::ssize(rows) / 2;
    for (std::int32_t start : {densest(rows.begin(), middle), densest(middle, rows.end())}) {
        sweepFrom(start, labels);
        for (int end = 0; end < 2; ++end) sum += sweepFrom(start, labels);
    }
    return std::max(1e-9, sum / 4);
}

double GapTest::closeness(const Labels& labels) const {
    // A cut through one cloud severs clearly more than its halves' own middles. Small groups
    // have thin spots by chance, and each cell of a cloud is open to its neighbours on many sides.
    constexpr double kNeck = 1.1;
    constexpr double kChanceRows = 8;
    constexpr double kOpenness = 1.25;
    // Two groups have only one border to pass, and any funnel-shaped cloud has a slight waist.
    constexpr double kLoneBorder = 0.78;
    const int k = clusterCount(labels);
    const auto members = rowsByCluster(labels, k);
    if (k < 2 || std::ranges::min(members, {}, &Rows::size).size() < 4) return kInfinity;
    Eigen::MatrixXd between = Eigen::MatrixXd::Zero(k, k);
    // The logarithms of reach: summed over each border by strength, and averaged over each group.
    Eigen::MatrixXd atBorder = between;
    std::vector<double> inside(k);
    for (std::size_t row = 0; row < links_.size(); ++row) {
        const double sparseness = std::log(reach_[row]);
        inside[labels[row]] += sparseness / toReal(members[labels[row]].size());
        for (const Link& link : links_[row]) {
            if (labels[row] == labels[link.to]) continue;
            between(labels[row], labels[link.to]) += link.strength;
            atBorder(labels[row], labels[link.to]) += link.strength * sparseness;
        }
    }

    std::vector<double> sections;
    double worst = 0;
    for (int a = 0; a < k && worst < 2; ++a) {
        sections.push_back(crossSection(members[a], labels));
        worst = std::max(worst, between.row(a).sum() / sections[a] / kOpenness);
        for (int b = 0; b < a; ++b) {
            const double chance = kChanceRows / toReal(std::min(members[a].size(), members[b].size()));
            // A border that is denser than the groups runs through the heart of a long, thin cloud.
            const double crowding =
                std::exp((inside[a] + inside[b] - (atBorder(a, b) + atBorder(b, a)) / (between(a, b) + 1e-30)) / 2);
            worst = std::max(worst, (between(a, b) / std::min(sections[a], sections[b]) *
                                         std::pow(std::clamp(crowding, 0.9, 2.0), 2) +
                                     chance) /
                                        kNeck);
        }
    }
    for (int a = 0; a < k && worst < 1; ++a) {
        for (int b = 0; b < a; ++b)
            worst = std::max(worst, valleyDepth(pickRows(points_, members[a]), pickRows(points_, members[b])));
    }
    return k == 2 ? worst / kLoneBorder : worst;
}

double confirmedCloseness(const Dataset& data, const GapView& view, const Labels& labels, Seed seed,
                          const RunContext& context) {
    constexpr Index kFewRows = 1'000;
    constexpr Index kSpreadings = 4;
    return std::ranges::max(parallelMap(data.points.rows() < kFewRows ? kSpreadings : 1, context, [&](Index draw) {
        return GapTest(pointsIn(data, view, deriveSeed(seed, draw)), context).closeness(labels);
    }));
}

}  // namespace tessera
