#include "core/numeric/lloyd.h"

#include "core/base/labels.h"
#include "core/base/parallel.h"
#include "core/numeric/nearest.h"

namespace tessera {
namespace {

class Lloyd {
public:
    Lloyd(const Points& points, const KMeansOptions& options, const RunContext& context)
        : points_(points),
          tiles_(points),
          options_(options),
          context_(context),
          masses_(Eigen::ArrayXf::Zero(tiles_.padded())) {
        for (Index row = 0; row < points.rows(); ++row)
            masses_[row] = static_cast<float>(weightOf(options.weights, row));
        for (const auto& column : points.colwise()) variance_ += (column.array() - column.mean()).square().mean();
        variance_ /= toReal(points.cols());
    }

    /// Greedy k-means++: each centre is the best of a few drawn by squared distance.
    Points seed(Random random) const {
        Rows chosen;
        Eigen::ArrayXf reach = Eigen::ArrayXf::Constant(masses_.size(), 1e30F);
        Eigen::ArrayXf offer(masses_.size());
        Eigen::ArrayXf best;
        Eigen::ArrayXf chances = masses_;
        while (countOf(chosen) < options_.k && chances.maxCoeff() > 0) {
            context_.checkStop();
            const int trials = chosen.empty() ? 1 : 2 + toInt(std::log(options_.k));
            float least = std::numeric_limits<float>::infinity();
            chosen.push_back(0);
            for (int trial = 0; trial < trials; ++trial) {
                const int row = draw(chances, random);
                kernels::leastDistances(tiles_.all(), rowByRow(points_.row(row)), offer.data());
                offer = offer.min(reach);
                if (const float potential = (offer * masses_).sum(); potential < least || trial == 0) {
                    least = potential;
                    best = offer;
                    chosen.back() = row;
                }
            }
            reach.swap(best);
            chances = reach * masses_;
        }
        return pickRows(points_, chosen);
    }

    KMeansFit run(Points centres) const {
        const Index dimensions = points_.cols();
        Labels labels(tiles_.padded(), kNoLabel);
        Eigen::ArrayXf distances(tiles_.padded());
        // A column for each cluster: its sums, then its mass. Only rows that move touch it.
        Eigen::MatrixXd sums = Eigen::MatrixXd::Zero(dimensions + 1, centres.rows());
        for (int left = options_.iterations;; --left) {
            const auto flat = rowByRow(centres);
            const auto reassign = [&](Index begin, Index end) { return moveRows(flat, begin, end, labels, distances); };
            for (const Eigen::MatrixXd& change : mapBlocks(points_.rows(), 8192, context_, reassign)) sums += change;
            if (left <= 0) break;
            double shift = 0;
            for (Index cluster = 0; cluster < centres.rows(); ++cluster) {
                const double mass = sums(dimensions, cluster);
                const Eigen::RowVectorXf moved =
                    mass > 1e-6 ? (sums.col(cluster).head(dimensions) / mass).transpose().cast<float>().eval()
                                : farthestRow(distances);
                shift += mass > 1e-6 ? (moved - centres.row(cluster)).squaredNorm() : kInfinity;
                centres.row(cluster) = moved;
            }
            if (shift == 0) break;
            if (shift <= options_.tolerance * variance_) left = 1;
        }
        labels.resize(points_.rows());
        return {std::move(centres), std::move(labels), (distances * masses_).cast<double>().sum()};
    }

    double inertiaOf(const Points& centres) const {
        const auto distances = nearestCentres(tiles_, centres, context_).squaredDistance;
        return (Eigen::ArrayXf::Map(distances.data(), points_.rows()) * masses_.head(points_.rows()))
            .cast<double>()
            .sum();
    }

    /// A lightweight coreset (Bachem, Lucic and Krause 2018): far rows are likelier, so small distant groups survive.
    std::pair<Points, std::vector<double>> coreset(double size, Random random) const {
        Eigen::ArrayXf chances(masses_.size());
        kernels::leastDistances(tiles_.all(), rowByRow(points_.colwise().mean().eval()), chances.data());
        chances *= masses_;
        chances = chances / std::max(chances.sum(), 1e-30F) + masses_ / masses_.sum();
        Rows rows;
        std::vector<double> weights;
        for (int row = 0; row < points_.rows(); ++row) {
            const double chance = std::min(1.0, size / 2 * chances[row]);
            if (!random.chance(chance)) continue;
            rows.push_back(row);
            weights.push_back(masses_[row] / chance);
        }
        return {pickRows(points_, rows), std::move(weights)};
    }

private:
    static int draw(const Eigen::ArrayXf& chances, Random& random) {
        float rest = static_cast<float>(random.uniform()) * chances.sum();
        int row = 0;
        for (; row + kTile < chances.size(); row += kTile) {
            const float inTile = chances.segment<kTile>(row).sum();
            if (rest < inTile) break;
            rest -= inTile;
        }
        for (; row < chances.size(); ++row) {
            rest -= chances[row];
            if (rest < 0) return row;
        }
        chances.maxCoeff(&row);
        return row;
    }

    Eigen::RowVectorXf farthestRow(Eigen::ArrayXf& distances) const {
        Index row = 0;
        distances.head(points_.rows()).maxCoeff(&row);
        distances[row] = 0;
        return points_.row(row);
    }

    Eigen::MatrixXd moveRows(std::span<const float> centres, Index begin, Index end, Labels& labels,
                             Eigen::ArrayXf& distances) const {
        const int dimensions = tiles_.dimensions();
        Eigen::MatrixXd change = Eigen::MatrixXd::Zero(dimensions + 1, std::ssize(centres) / dimensions);
        std::array<std::int32_t, kTile> fresh{};
        for (Index first = begin; first < end; first += kTile) {
            const auto tile = tiles_.range(first, first + 1);
            kernels::nearest(tile, centres, fresh.data(), &distances[first]);
            if (std::equal(fresh.begin(), fresh.end(), &labels[first])) continue;
            for (Index i = 0; i < kTile; ++i) {
                const std::int32_t old = std::exchange(labels[first + i], fresh[i]);
                if (old == fresh[i]) continue;
                const auto shift = [&](double* sums, double mass) {
                    for (int column = 0; column < dimensions; ++column)
                        sums[column] += mass * tile.data[column * kTile + i];
                    sums[dimensions] += mass;
                };
                shift(&change(0, fresh[i]), masses_[first + i]);
                if (old != kNoLabel) shift(&change(0, old), -masses_[first + i]);
            }
        }
        return change;
    }

    const Points& points_;
    Tiles<float> tiles_;
    const KMeansOptions& options_;
    const RunContext& context_;
    Eigen::ArrayXf masses_;
    double variance_ = 0;
};

std::vector<KMeansFit> runStarts(const Lloyd& lloyd, const KMeansOptions& options, const RunContext& context) {
    return parallelMap(options.starts, context,
                       [&](Index start) { return lloyd.run(lloyd.seed(Random(deriveSeed(options.seed, start)))); });
}

}  // namespace

KMeansFit kMeans(const Points& points, const KMeansOptions& options, const RunContext& context) {
    const Lloyd lloyd(points, options, context);
    const Index sampled = std::clamp<Index>(1'000'000 / points.cols(), 10'000, 50'000);
    if (points.rows() <= 2 * sampled) {
        auto fits = runStarts(lloyd, options, context);
        return std::move(*std::ranges::min_element(fits, {}, &KMeansFit::inertia));
    }
    const auto [sample, weights] = lloyd.coreset(toReal(sampled), Random(options.seed));
    KMeansOptions onSample = options;
    onSample.weights = weights;
    auto fits = runStarts(Lloyd(sample, onSample, context), options, context);
    for (KMeansFit& fit : fits) fit.inertia = lloyd.inertiaOf(fit.centres);
    return lloyd.run(std::ranges::min_element(fits, {}, &KMeansFit::inertia)->centres);
}

KMeansFit refineCentres(const Points& points, Points centres, const KMeansOptions& options, const RunContext& context) {
    return Lloyd(points, options, context).run(std::move(centres));
}

}  // namespace tessera
