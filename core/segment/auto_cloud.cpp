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
#include "core/segment/peaks.h"

namespace tessera {
namespace {

/// Where fewer than this share of the rows are complete, they no longer stand for the rest.
constexpr double kFewestComplete = 0.75;
constexpr Index kCloudRows = 5'000;
constexpr CountRange kUsefulCounts{3, 8};
constexpr double kUsefulShare = 0.025;
/// A segment that holds more is no division at all.
constexpr double kMostInOne = 0.68;

/// Finer segments lie closer together, and this power of their number makes up for that.
constexpr double kDetailPower = 0.1;
/// Within this share of the best merit, a number is about as good.
constexpr double kAboutAsGood = 0.9;

/// The consensus wins a tie that is this near.
constexpr double kConsensusBonus = 1.002;
/// A member's weight is its share of the best explained variance to this power: a tenth less leaves it no vote.
constexpr double kWeightPower = 30;
constexpr double kLeastWeight = 0.05;
/// Full covariances and densities need few dimensions.
constexpr int kFewColumns = 10;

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
    double preference() const { return preferenceFor(clusterCount(labels)); }
    double standing() const { return preference() * merit(); }
    double error() const {
        return preference() * distinctness * momentsOf(repeats).deviation / std::sqrt(repeats.size());
    }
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
        Distinctness distinctness = distinctnessOf(points, clusterMeans(points, solution.labels, k), context);
        Contender own{.solution = s,
                      .labels = std::move(distinctness.labels),
                      .distinctness = distinctness.mean * std::pow(k, kDetailPower)};
        own.useful = clusterCount(own.labels) == k && smallestShare(own.labels) >= minShare &&
                     largestShare(own.labels) <= kMostInOne;
        own.explained = explainedShare(points, own.labels) * (consensus ? kConsensusBonus : 1);
        if (best.solution < 0 || std::tie(own.useful, own.explained) > std::tie(best.useful, best.explained))
            best = std::move(own);
    }
    return best;
}

/// Tries more halves for as long as another count could still be the best, so that the choice owes little to chance.
/// Gives the contenders from the best down.
Rows race(std::vector<Contender>& contenders, const Points& points, Seed seed, const RunContext& context) {
    constexpr int kBatch = 6;
    constexpr int kMostHalves = 36;
    constexpr Index kRowsOfHalf = 2'500;
    constexpr double kErrorsToLose = 2.5;
    Rows running = allRows(std::ssize(contenders));
    Rows ranked;
    for (int done = 0; done < kMostHalves && (done == 0 || running.size() > 1); done += kBatch) {
        const auto repeats = parallelMap(kBatch * std::ssize(running), context, [&](Index task) {
            const Labels& labels = contenders[running[task / kBatch]].labels;
            const Seed own = deriveSeed(seed, done + task % kBatch);
            const Rows half = Random(own).sample(points.rows(), std::min(kRowsOfHalf, points.rows() / 2));
            return adjustedRand(
                gather(labels, half),
                kMeans(pickRows(points, half), {.k = clusterCount(labels), .starts = 3, .seed = own, .tolerance = 1e-3},
                       context)
                    .labels);
        });
        for (std::size_t task = 0; task < repeats.size(); ++task)
            contenders[running[task / kBatch]].repeats.push_back(repeats[task]);
        ranked = orderBy(std::ssize(contenders),
                         [&](int i) { return std::pair(!contenders[i].useful, -contenders[i].standing()); });
        const Contender& leader = contenders[ranked[0]];
        running = ranked;
        std::erase_if(running, [&](int i) {
            const Contender& other = contenders[i];
            return other.useful != leader.useful ||
                   leader.standing() - other.standing() > kErrorsToLose * std::hypot(leader.error(), other.error());
        });
    }
    return ranked;
}

/// Each of the design's methods for each k, on the `rows`.
std::vector<Member> cloudMembers(const Dataset& own, const Dataset& data, const Rows& rows, const Design& design,
                                 const ClusterRequest& request, const std::vector<Member>& ready, Notices& notices,
                                 const RunContext& context) {
    const Dataset reduced = inFewerColumns(data, kFewColumns);
    return gatherMembers(std::ssize(design.members), notices, context, [&](Index i) {
        const Clusterer& method = clusterer(design.members[i].method);
        std::vector<Member> members;
        for (const Member& member : ready) {
            if (member.method != method.key || std::ranges::count(request.ks, clusterCount(member.labels)) == 0)
                continue;
            members.emplace_back(member).labels = gather(member.labels, rows);
        }
        // Latent classes that the evidence did not call for would be costly, and would get no vote.
        if (!members.empty() || (method.mixtures != nullptr && !request.settings.isSet(poolMethodsParam())))
            return members;
        return membersOf(method.key,
                         method.traits.needsOwnColumns   ? own
                         : method.traits.needsFewColumns ? reduced
                                                         : data,
                         request, context);
    });
}

void addByWeight(Finding& finding, std::vector<Member> members, const Points& points, const RunContext& context) {
    const auto explained = parallelMap(std::ssize(members), context, [&](Index m) {
        return std::max(1e-9, explainedShare(points, members[m].labels));
    });
    std::map<int, double> bestByK;
    for (std::size_t m = 0; m < members.size(); ++m) {
        double& best = bestByK[clusterCount(members[m].labels)];
        best = std::max(best, explained[m]);
    }
    for (std::size_t m = 0; m < members.size(); ++m) {
        Member& member = members[m];
        const double weight = std::pow(explained[m] / bestByK[clusterCount(member.labels)], kWeightPower);
        member.weight = weight < kLeastWeight ? 0 : weight;
        // Plain k-means stands beside it, in the inputs' own space.
        if (member.method == "kmeans" && !finding.basis.themes.empty())
            member.name = phrase("{} on themes", member.name);
        addMembers(finding, {member}, member.weight > 0 ? Solution::Kind::Base : Solution::Kind::Baseline);
    }
}

std::string reasonForCount(const Finding& finding, const std::vector<int>& ks, const Points& points) {
    const int k = finding.solutions[finding.chosen].k;
    if (distinctRows(points, k + 1) == k)
        return phrase("The inputs have only {} different values, and each is a segment.", k);
    if (ks.size() == 1) return phrase("The segments are the most distinct {} that the methods found.", k);
    const double best = std::ranges::max(finding.counts, {}, &CountScore::score).score;
    const double own = std::ranges::find(finding.counts, k, &CountScore::k)->score;
    Names others;
    for (const CountScore& count : finding.counts) {
        if (count.k != k && count.score >= kAboutAsGood * own) others.push_back(std::to_string(count.k));
    }
    const std::string opening = phrase("No number of real groups stands out.");
    if (others.empty())
        return phrase("{} Of {} to {} segments, {} are the most distinct and repeatable.", opening, ks.front(),
                      ks.back(), k);
    return own < kAboutAsGood * best
               ? phrase(
                     "{} {} segments are a number to work with; these numbers are as distinct and repeatable, or more "
                     "so: {}.",
                     opening, k, join(others))
               : phrase("{} {} segments are a number to work with; these numbers are about as good: {}.", opening, k,
                        join(others));
}

}  // namespace

Design designOfAuto(const FindRequest& request, Index rows) {
    // Few rows leave time for more starts, and need them.
    const double starts = std::clamp(std::round(30'000 / toReal(std::min(rows, kCloudRows))), 8.0, 60.0);
    const Names methods = baseMethods(request.settings, keysOf(clusterers()));
    return {rowsForEach(methods, request.counts(kUsefulCounts).fewest, request.counts(kUsefulCounts).most),
            {"pareto"},
            Settings()
                .set(kHdbscanPlaceNoise, true)
                .set(kGmmFloor, 0.1)
                .set(kSpectralAnchors, 300.0)
                .set(kParetoEffort, 0.3)
                .set(kKMeansStarts, starts)
                .set(kMinShare, kUsefulShare),
            phrase("These methods first look for real groups: gaps, peaks and latent classes. Where there are none, "
                   "they run as shown, "
                   "and those that fit poorly lose their vote.")};
}

Finding divideCloud(const Dataset& whole, const FindRequest& request, const std::vector<Member>& ready,
                    const RunContext& context) {
    // Filled values lie at one place, and would make a segment of those who gave no answer.
    Rows rows = whole.measuredRows(kFewestComplete);
    rows.resize(std::min(std::ssize(rows), kCloudRows));
    Finding finding{.compact = true, .countMeasure = phrase("Distinct and repeatable")};
    finding.basis = Basis::of(whole.rows(rows), request.settings, context);
    const Dataset balanced = finding.basis.appliedTo(whole);
    const Dataset all = inFewerColumns(balanced, kSearchedColumns);
    const Dataset data = all.rows(rows);

    FindRequest tuned = request;
    const Design design = designOfAuto(request, data.points.rows());
    tuned.settings = request.settings.over(design.defaults);
    const double minShare = tuned.settings.real(kMinShare);
    const std::vector<int> ks = countsWithin(request.counts(kUsefulCounts), data.points);
    addByWeight(finding,
                cloudMembers(whole.rows(rows), data, rows, design, {ks, tuned.settings, request.seed}, ready,
                             finding.notices, context),
                data.points, context);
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
        finding.counts.push_back({finding.solutions[contender.solution].k, contender.merit(), contender.solution});
    finding.reason =
        request.k > 0 ? phrase("You asked for {} segments.", request.k) : reasonForCount(finding, ks, data.points);
    extendToAll(finding, all.points, rows, context);
    return finding;
}

}  // namespace tessera
