#include "core/base/labels.h"
#include "core/base/parallel.h"
#include "core/base/registry.h"
#include "core/base/statistics.h"
#include "core/cluster/gmm.h"
#include "core/cluster/hdbscan.h"
#include "core/cluster/kmeans.h"
#include "core/cluster/spectral.h"
#include "core/ensemble/generate.h"
#include "core/ensemble/pareto.h"
#include "core/evaluate/agreement.h"
#include "core/numeric/dense.h"
#include "core/numeric/lloyd.h"
#include "core/numeric/nearest.h"
#include "core/segment/auto_strategy.h"

namespace tessera {
namespace {

/// Where fewer than this share of the rows are complete, they no longer stand for the rest.
constexpr double kFewestComplete = 0.75;
constexpr Index kCloudRows = 10'000;
constexpr int kFewestUseful = 3;
constexpr int kMostUseful = 8;
constexpr double kUsefulShare = 0.025;
constexpr double kMostInOne = 0.68;

/// The best solution with one number of segments, as its centroids would assign the rows.
struct Contender {
    int solution = -1;
    Labels labels;
    bool useful = false;
    double explained = 0;
    /// The mean confidence, with a slight bonus for detail.
    double distinctness = 0;
    /// Its agreement with k-means on each random half so far.
    std::vector<double> repeats;

    double merit() const { return distinctness * momentsOf(repeats).mean; }
    double error() const { return distinctness * momentsOf(repeats).deviation / std::sqrt(repeats.size()); }
};

Contender contenderFor(int k, const Finding& finding, const Points& points, double minShare,
                       const RunContext& context) {
    Contender best;
    for (int s = 0; s < countOf(finding.solutions); ++s) {
        const Solution& solution = finding.solutions[s];
        const bool consensus = solution.kind == Solution::Kind::Consensus;
        if (solution.k != k || (solution.weight == 0 && best.useful) ||
            (consensus && solution.onFront && !solution.bestForK) || solution.isColumn())
            continue;
        const Neighbours near = nearestNeighbours(clusterMeans(points, solution.labels, k), points, 2, context);
        Contender own{s, Labels(points.rows())};
        for (Index row = 0; row < points.rows(); ++row) {
            own.labels[row] = near.rows[2 * row];
            own.distinctness +=
                1 - std::sqrt(near.squaredDistances[2 * row] / (near.squaredDistances[2 * row + 1] + 1e-30F));
        }
        own.distinctness *= std::pow(k, 0.1) / toReal(points.rows());
        own.useful = clusterCount(own.labels) == k && smallestShare(own.labels) >= minShare &&
                     largestShare(own.labels) <= kMostInOne;
        // The consensus wins a near tie.
        own.explained = explainedShare(points, own.labels) * (consensus ? 1.002 : 1);
        if (best.solution < 0 || std::tie(own.useful, own.explained) > std::tie(best.useful, best.explained))
            best = std::move(own);
    }
    return best;
}

/// Tries more halves for as long as another count could still be the best, so that the choice owes little to chance.
/// Gives the contenders from the best down.
Rows race(std::vector<Contender>& contenders, const Points& points, Seed seed, const RunContext& context) {
    constexpr int kBatch = 6;
    Rows running = allRows(std::ssize(contenders));
    Rows ranked;
    for (int done = 0; done < 120 && (done == 0 || running.size() > 1); done += kBatch) {
        const auto repeats = parallelMap(kBatch * std::ssize(running), context, [&](Index task) {
            const Labels& labels = contenders[running[task / kBatch]].labels;
            const Seed own = deriveSeed(seed, done + task % kBatch);
            const Rows half = Random(own).sample(points.rows(), std::min<Index>(2500, points.rows() / 2));
            return adjustedRand(
                gather(labels, half),
                kMeans(pickRows(points, half), {.k = clusterCount(labels), .starts = 3, .seed = own, .tolerance = 1e-3},
                       context)
                    .labels);
        });
        for (std::size_t task = 0; task < repeats.size(); ++task)
            contenders[running[task / kBatch]].repeats.push_back(repeats[task]);
        ranked = orderBy(std::ssize(contenders),
                         [&](int i) { return std::pair(!contenders[i].useful, -contenders[i].merit()); });
        const Contender& leader = contenders[ranked[0]];
        running = ranked;
        std::erase_if(running, [&](int i) {
            const Contender& other = contenders[i];
            return other.useful != leader.useful ||
                   leader.merit() - other.merit() > 3.5 * std::hypot(leader.error(), other.error());
        });
    }
    return ranked;
}

}  // namespace

Design designOfAuto(const FindRequest& request, Index rows) {
    // Few rows leave time for more starts, and need them.
    const double starts = std::clamp(std::round(40'000 / toReal(std::min(rows, kCloudRows))), 12.0, 60.0);
    const Names methods = baseMethods(request.settings, keysOf(clusterers()));
    return {
        request.k > 0 ? rowsForEach(methods, request.k, request.k) : rowsForEach(methods, kFewestUseful, kMostUseful),
        {"pareto"},
        Settings()
            .set(kHdbscanPlaceNoise, true)
            .set(kGmmFloor, 0.1)
            .set(kSpectralAnchors, 300.0)
            .set(kParetoEffort, 0.3)
            .set(kKMeansStarts, starts)
            .set(kMinShare, kUsefulShare),
        phrase("These methods first look for gaps that part 2 to 15 groups. Where there are none, they run as shown, "
               "and those that fit poorly lose their vote.")};
}

Finding divideCloud(const Dataset& whole, const FindRequest& request, const RunContext& context) {
    const Dataset all = inFewerColumns(whole, kSearchedColumns);
    // Filled values lie at one place, and would make a segment of those who gave no answer.
    Rows rows = whole.measuredRows(kFewestComplete);
    rows.resize(std::min(std::ssize(rows), kCloudRows));
    const Dataset data = all.rows(rows);
    FindRequest tuned = request;
    const Design design = designOfAuto(request, data.points.rows());
    tuned.settings = request.settings.over(design.defaults);
    const double minShare = tuned.settings.real(kMinShare);
    const std::vector<int> ks = countsBetween(kFewestUseful, kMostUseful, data.points, request);
    Finding finding{.compact = true, .countMeasure = phrase("Distinct and repeatable")};
    // Full covariances and densities need few dimensions.
    const Dataset reduced = inFewerColumns(data, 10);
    const Dataset own = whole.rows(rows);
    auto members = gatherMembers(std::ssize(design.members), finding.notices, context, [&](Index i) {
        const Clusterer& method = clusterer(design.members[i].method);
        const Dataset& seen = method.traits.needsOwnColumns ? own : method.traits.needsFewColumns ? reduced : data;
        return membersOf(method.key, seen, {ks, tuned.settings, request.seed}, context);
    });
    const auto explained = parallelMap(std::ssize(members), context, [&](Index m) {
        return std::max(1e-9, explainedShare(data.points, members[m].labels));
    });
    for (std::size_t m = 0; m < members.size(); ++m) {
        double best = 0;
        for (std::size_t other = m % ks.size(); other < members.size(); other += ks.size())
            best = std::max(best, explained[other]);
        // A member that explains a tenth less than the best has no vote.
        const double weight = std::pow(explained[m] / best, 30);
        members[m].weight = weight < 0.05 ? 0 : weight;
        addMembers(finding, {members[m]}, members[m].weight > 0 ? Solution::Kind::Base : Solution::Kind::Baseline);
    }
    addGiven(finding, request, rows);
    addConsensus(finding, poolOf(finding, context), design.consensus, ks.front(), ks.back(), minShare, tuned, context);

    context.report(phrase("Choosing the number of segments"));
    auto contenders = parallelMap(
        std::ssize(ks), context, [&](Index i) { return contenderFor(ks[i], finding, data.points, minShare, context); });
    std::erase_if(contenders, [](const Contender& contender) { return contender.solution < 0; });
    if (contenders.empty())
        throw InputError(
            phrase("The chosen methods found no division into {} segments. Add k-means to them.", ks.front()),
            "method-failed");
    const Rows ranked = race(contenders, data.points, request.seed, context);
    finding.chosen = contenders[ranked[0]].solution;
    if (ranked.size() > 1) finding.runnerUp = contenders[ranked[1]].solution;
    for (const Contender& contender : contenders)
        finding.counts.push_back({finding.solutions[contender.solution].k, contender.merit()});
    finding.reason = request.k > 0 ? phrase("You asked for {} segments.", request.k)
                                   : phrase(
                                         "No gaps divide the customers into useful groups. Of {} to {} segments of "
                                         "useful size, {} are the most distinct and repeatable.",
                                         ks.front(), ks.back(), finding.solutions[finding.chosen].k);
    extendToAll(finding, all.points, rows, context);
    return finding;
}

}  // namespace tessera
