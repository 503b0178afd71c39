#include "core/segment/peaks.h"

#include "core/base/labels.h"
#include "core/base/parallel.h"
#include "core/base/statistics.h"
#include "core/numeric/dense.h"
#include "core/numeric/lloyd.h"
#include "core/numeric/nearest.h"
#include "core/segment/strategies.h"
#include "core/segment/structureless.h"

namespace tessera {
namespace {

constexpr int kMostPeaks = 60;
constexpr Index kRowsForEachCentre = 12;
constexpr int kPeakColumns = 16;
/// Of customer tables and single populations, none exceeds structureless data by over 0.08; groups whose centres lie
/// three deviations apart exceed it by about 0.15. Few rows add chance, over their root.
constexpr double kLeastExcess = 0.08;
constexpr double kChanceDistinctness = 0.4;
/// Half as many centres again must be this much less distinct.
constexpr double kProminence = 0.03;
constexpr double kIsolated = 0.8;
/// Few rows leave time for more descents, and need them.
constexpr Index kRowsOfAllDescents = 3'000;
constexpr Index kMostDescents = 12;
constexpr int kNullDraws = 2;
/// Among very many peaks, one may be under the smallest share if it holds this part of an even share.
constexpr double kSmallestOfEven = 0.3;

/// Without the two centres whose joining costs least (Ward's criterion), and with their mean instead.
Points withClosestJoined(const KMeansFit& fit) {
    auto sizes = clusterSizes(fit.labels);
    sizes.resize(fit.centres.rows());
    const Eigen::MatrixXf centres = fit.centres.transpose();
    std::tuple<double, Index, Index> closest{kInfinity, 0, 1};
    for (Index b = 1; b < centres.cols(); ++b) {
        for (Index a = 0; a < b; ++a)
            closest = std::min(closest, {toReal(sizes[a] * sizes[b]) / toReal(sizes[a] + sizes[b] + 1) *
                                             (centres.col(a) - centres.col(b)).squaredNorm(),
                                         a, b});
    }
    const auto [cost, a, b] = closest;
    Points joined = fit.centres;
    joined.row(a) +=
        (joined.row(b) - joined.row(a)) * static_cast<float>(toReal(sizes[b]) / toReal(sizes[a] + sizes[b] + 1));
    joined.row(b) = joined.row(joined.rows() - 1);
    return joined.topRows(joined.rows() - 1);
}

}  // namespace

Distinctness distinctnessOf(const Points& points, const Points& centres, const RunContext& context) {
    const Tiles tiles(points);
    Eigen::ArrayXf nearest = Eigen::ArrayXf::Constant(tiles.padded(), std::numeric_limits<float>::max());
    Eigen::ArrayXf second = nearest;
    Eigen::ArrayXf own(tiles.padded());
    for (const auto& centre : centres.rowwise()) {
        kernels::leastDistances(tiles.all(), rowByRow(centre), own.data());
        second = second.min(own.max(nearest));
        nearest = nearest.min(own);
    }
    return {nearestCentres(tiles, centres, context).centre,
            1 - (nearest / (second + 1e-30F)).head(points.rows()).sqrt().mean()};
}

std::optional<Peaks> findPeaks(const Dataset& measurements, double minShare, Seed seed, const RunContext& context) {
    const Points points = inFewerColumns(measurements, kPeakColumns).points;
    const int most = toInt(distinctRows(points, std::min<Index>(kMostPeaks, points.rows() / kRowsForEachCentre)));
    if (most < 2) return std::nullopt;

    // Joining from many centres down avoids most of the bad starts from which k-means does not recover.
    std::vector<KMeansFit> best(most + 1, {.inertia = kInfinity});
    for (Index descent = 0; descent < std::clamp<Index>(kRowsOfAllDescents / points.rows(), 1, kMostDescents);
         ++descent) {
        const KMeansOptions options{
            .k = most, .starts = 1, .iterations = 4, .seed = deriveSeed(seed, descent), .tolerance = 1e-3};
        for (KMeansFit fit = kMeans(points, options, context); fit.centres.rows() >= 2;) {
            if (fit.inertia < best[fit.centres.rows()].inertia) best[fit.centres.rows()] = fit;
            fit = refineCentres(points, withClosestJoined(fit), options, context);
        }
    }
    const auto byCount = parallelMap(most + 1, context, [&](Index count) {
        return best[count].labels.empty() ? Distinctness() : distinctnessOf(points, best[count].centres, context);
    });

    const auto merit = [&](int count) {
        const Labels& labels = byCount[count].labels;
        return clusterCount(labels) == count && count > 0 &&
                       smallestShare(labels) >= std::min(minShare, kSmallestOfEven / count)
                   ? byCount[count].mean
                   : 0;
    };
    // The fewest that are as distinct as any, but for chance.
    const double chance = kChanceDistinctness / std::sqrt(toReal(points.rows()));
    int k = 0;
    const double highest = merit(argMax(most + 1, merit));
    while (merit(k) < highest - chance) ++k;
    if (k < 2) return std::nullopt;
    const Distinctness found = distinctnessOf(
        points, refineCentres(points, clusterMeans(points, byCount[k].labels, k), {.k = k}, context).centres, context);

    const auto byChance = parallelMap(kNullDraws, context, [&](Index draw) {
        const Points null =
            inFewerColumns(structureless(measurements, Margins::Smoothed, deriveSeed(seed, draw)), kPeakColumns).points;
        return distinctnessOf(
                   null, kMeans(null, {.k = k, .starts = 3, .seed = seed, .tolerance = 1e-3}, context).centres, context)
            .mean;
    });
    const double excess = found.mean - sumOf(byChance) / kNullDraws;
    const std::size_t finer = k + (k + 1) / 2;
    const bool prominent =
        finer < byCount.size() &&
        std::ranges::max(byCount | std::views::drop(finer), {}, &Distinctness::mean).mean < found.mean - kProminence;
    if (excess < kLeastExcess + chance) return std::nullopt;
    return Peaks{found.labels, prominent, prominent && found.mean >= kIsolated};
}

}  // namespace tessera
