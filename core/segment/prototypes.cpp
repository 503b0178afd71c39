#include "core/segment/prototypes.h"

#include "core/base/labels.h"
#include "core/base/parallel.h"
#include "core/evaluate/agreement.h"
#include "core/numeric/assignment.h"
#include "core/numeric/lloyd.h"
#include "core/numeric/nearest.h"

namespace tessera {
namespace {

double shareEqual(const Labels& a, const Labels& b) {
    double equal = 0;
    for (std::size_t row = 0; row < a.size(); ++row) equal += toReal(a[row] == b[row]);
    return equal / toReal(a.size());
}

/// About `total` prototypes, shared out by the root of each cluster's size.
Prototypes spreadPrototypes(const Points& points, const Labels& labels, int total, Seed seed,
                            const RunContext& context) {
    const auto members = rowsByCluster(labels, clusterCount(labels));
    double roots = 0;
    for (const Rows& rows : members) roots += std::sqrt(rows.size());
    const auto centres = parallelMap(std::ssize(members), context, [&](Index cluster) {
        const Rows& rows = members[cluster];
        const int count = std::clamp(toInt(total * std::sqrt(rows.size()) / roots), 1, std::max(1, countOf(rows) / 4));
        const KMeansFit fit = kMeans(pickRows(points, std::span(rows).first(std::min(countOf(rows), 60 * count + 500))),
                                     {.k = count, .starts = 1, .iterations = 15, .seed = seed}, context);
        // The mean of one or two rows would give customers away.
        const auto sizes = clusterSizes(fit.labels);
        Rows kept = allRows(std::ssize(sizes));
        std::erase_if(kept, [&](int centre) { return sizes[centre] < std::min<Index>(3, std::ranges::max(sizes)); });
        return pickRows(fit.centres, kept);
    });
    Prototypes prototypes{Points(0, points.cols()), {}};
    for (int cluster = 0; cluster < countOf(centres); ++cluster) {
        prototypes.points.conservativeResize(prototypes.points.rows() + centres[cluster].rows(), Eigen::NoChange);
        prototypes.points.bottomRows(centres[cluster].rows()) = centres[cluster];
        prototypes.segments.resize(prototypes.points.rows(), cluster);
    }
    return prototypes;
}

/// Drops the smallest segment for as long as it is too small, and numbers the rest by size.
Prototypes settled(Prototypes prototypes, const Points& points, double minShare, const RunContext& context) {
    while (true) {
        auto sizes = clusterSizes(prototypes.assign(points, context));
        sizes.resize(prototypes.k());
        prototypes.segments =
            renumbered(prototypes.segments, inverted(orderBy(std::ssize(sizes), [&](int s) { return -sizes[s]; })));
        const double smallest = toReal(std::ranges::min(sizes));
        if (smallest > 0 && (sizes.size() <= 2 || smallest >= minShare * toReal(points.rows()))) return prototypes;
        Rows kept = allRows(prototypes.points.rows());
        std::erase_if(kept, [&](int p) { return prototypes.segments[p] + 1 == countOf(sizes); });
        prototypes = {pickRows(prototypes.points, kept), gather(prototypes.segments, kept)};
    }
}

}  // namespace

int Prototypes::k() const { return clusterCount(segments); }

Labels Prototypes::assign(const Points& rows, const RunContext& context) const {
    return gather(segments, nearestLabels(rows, points, context));
}

Prototypes fitPrototypes(const Points& points, const Labels& anyLabels, bool centroidsOnly, double minShare, Seed seed,
                         const RunContext& context) {
    const Labels labels = compacted(anyLabels);
    const int k = clusterCount(labels);
    Prototypes best{clusterMeans(points, labels, k), allRows(k)};
    double reproduced = shareEqual(labels, best.assign(points, context));
    // Centroids are easy to explain and to put in SQL, so more prototypes must earn their place.
    for (int total = 16; !centroidsOnly && reproduced < 0.98 && total <= 256; total *= 4) {
        Prototypes finer = spreadPrototypes(points, labels, total, seed, context);
        if (const double share = shareEqual(labels, finer.assign(points, context)); share > reproduced + 0.015) {
            reproduced = share;
            best = std::move(finer);
        }
    }
    return settled(std::move(best), points, minShare, context);
}

double shareReproduced(const Labels& labels, const Labels& assigned) {
    const Eigen::MatrixXd shared = contingency(labels, assigned);
    const Labels matches = bestMatching(shared);
    double kept = 0;
    for (int cluster = 0; cluster < countOf(matches); ++cluster)
        kept += matches[cluster] == kNoLabel ? 0 : shared(cluster, matches[cluster]);
    return kept / shared.sum();
}

MappingAccuracy compareMappings(const Points& points, const Labels& labels, const RunContext& context) {
    // The rows are in random order.
    const Index tested = std::min<Index>(1000, points.rows() / 5);
    const Index trained = std::min<Index>(10'000, points.rows() - tested);
    if (tested < 2) return {};
    const Labels known(labels.begin(), labels.begin() + trained);
    const Labels truth(labels.end() - tested, labels.end());
    const Points training = points.topRows(trained);
    const Points heldOut = points.bottomRows(tested);
    return {shareEqual(truth, nearestLabels(heldOut, clusterMeans(training, known, clusterCount(known)), context)),
            shareEqual(truth, neighbourVote(nearestNeighbours(training, heldOut, 5, context), known))};
}

}  // namespace tessera
