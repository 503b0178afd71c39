#include "core/base/labels.h"
#include "core/base/parallel.h"
#include "core/cluster/gmm.h"
#include "core/cluster/hdbscan.h"
#include "core/cluster/kmeans.h"
#include "core/cluster/spectral.h"
#include "core/ensemble/generate.h"
#include "core/ensemble/pareto.h"
#include "core/evaluate/agreement.h"
#include "core/numeric/dense.h"
#include "core/numeric/lloyd.h"
#include "core/segment/gaps.h"
#include "core/segment/strategies.h"

namespace tessera {
namespace {

constexpr Index kAutoRows = 10'000;

std::vector<int> countsBetween(int low, int high, const Points& points, const FindRequest& request) {
    if (request.k > 0) return {request.k};
    high = std::max(2, toInt(std::min(distinctRows(points, high), points.rows() / 5)));
    std::vector<int> ks;
    for (int k = std::min(low, high); k <= high; ++k) ks.push_back(k);
    return ks;
}

/// The user's settings stand; these replace only the defaults.
Settings withDefaults(Settings settings, std::initializer_list<std::pair<const Param*, ParamValue>> defaults) {
    for (const auto& [param, value] : defaults) {
        if (!settings.changed().contains(param->key)) settings.set(*param, value);
    }
    return settings;
}

/// Solutions found on the first rows, carried to the rest by their nearest neighbour among those.
void extendToAll(Finding& finding, const Points& points, Index fitted, const RunContext& context) {
    if (fitted == points.rows()) return;
    const Rows nearest = nearestNeighbours(points.topRows(fitted), points.bottomRows(points.rows() - fitted), 1, context).rows;
    for (Solution& solution : finding.solutions) std::ranges::copy(gather(solution.labels, nearest), std::back_inserter(solution.labels));
    finding.fittedRows = fitted;
}

std::vector<Member> firstRowsOf(std::vector<Member> members, Index rows) {
    for (Member& member : members) member.labels.resize(rows);
    return members;
}

/// Looks for the finest division in which sparse ground parts every group from every other. Members that do not show
/// it lose their vote, however many they are.
std::optional<Finding> findGroups(const Dataset& all, const FindRequest& request, const RunContext& context) {
    const Dataset data = all.rows(allRows(std::min(all.points.rows(), kGapRows)));
    const Rows columns = continuousColumns(data);
    if (toReal(columns.size()) < tune("SHARE", 0.3) * toReal(data.features.size())) return std::nullopt;
    const GapTest test(continuousPart(data, request.seed), context);
    const Dataset space = Dataset::numeric(test.points());
    const Settings settings = withDefaults(request.settings, {{&kHdbscanPlaceNoise, true}, {&kKMeansStarts, 4.0}, {&kGmmFloor, 1e-3}});
    Finding finding;
    auto members = clusterWithEach(space, baseMethods(settings, {"spectral", "gmm", "hdbscan", "kmeans"}),
                                   {countsBetween(2, 15, space.points, request), settings, request.seed}, finding.notices, context);
    context.report(phrase("Looking for gaps"));
    const double minShare = request.settings.real(kMinShare);
    const auto closeness = [&](const Labels& labels) { return smallestShare(labels) < minShare ? kInfinity : test.closeness(labels); };
    const auto scores = parallelMap(std::ssize(members), context, [&](Index m) { return closeness(members[m].labels); });
    if (std::getenv("DEBUG")) for (std::size_t m = 0; m < members.size(); ++m) if (scores[m] < tune("DEBUG", 1.5)) fmt::print(stderr, "  {} k={} close={:.2f} leak={:.3f} largest={:.2f}\n", members[m].method, clusterCount(members[m].labels), scores[m], test.leak(members[m].labels), largestShare(members[m].labels));
    const Rows ranked = orderBy(std::ssize(members), [&](int m) { return std::tuple(scores[m] >= 1, -clusterCount(members[m].labels), test.leak(members[m].labels)); });
    const Member best = members[ranked[0]];
    const int k = clusterCount(best.labels);
    // A sliver beside one large cloud is no segmentation, and the measurements must not overrule many other inputs.
    const bool mostlyMeasured = 4 * columns.size() > 3 * data.features.size();
    if (scores[ranked[0]] >= 1 || largestShare(best.labels) > (mostlyMeasured ? 0.88 : 0.7)) return std::nullopt;
    if (k == 2 && 2 * columns.size() < data.features.size()) return std::nullopt;

    for (const auto m : ranked) {
        const int own = clusterCount(members[m].labels);
        members[m].weight = scores[m] >= 1 ? 0 : own < k ? 0.02 : std::pow((test.leak(best.labels) + 1e-3) / (test.leak(members[m].labels) + 1e-3), 2);
        const bool firstOfItsK = std::ranges::count(finding.solutions, own, &Solution::k) == 0;
        if (own == k || (scores[m] < 1 && firstOfItsK)) addMembers(finding, {members[m]}, scores[m] < 1 ? Solution::Kind::Base : Solution::Kind::Baseline);
        if (scores[m] < 1 && firstOfItsK) finding.counts.push_back({own, 1 - scores[m]});
        if (scores[m] < 1 && own < k && finding.runnerUp < 0) finding.runnerUp = countOf(finding.solutions) - 1;
    }
    if (settings.names(poolMethodsParam()).empty()) {
        for (Member& member : clusterWithEach(space, {"twostep", "som"}, {{k}, settings, request.seed}, finding.notices, context)) {
            const bool divided = clusterCount(member.labels) == k && closeness(member.labels) < 1;
            member.weight = divided ? std::min(1.0, std::pow((test.leak(best.labels) + 1e-3) / (test.leak(member.labels) + 1e-3), 2)) : 0;
            addMembers(finding, {member}, divided ? Solution::Kind::Base : Solution::Kind::Baseline);
        }
    }
    addMembers(finding, firstRowsOf(request.given, data.points.rows()), Solution::Kind::Base);
    addConsensus(finding, poolOf(finding, context), {"pareto"}, request.k > 0 ? k : 2, k, minShare, request, context);
    const int consensus = bestConsensus(finding, k);
    finding.chosen = consensus >= 0 && closeness(finding.solutions[consensus].labels) < 1 ? consensus : 0;
    if (finding.runnerUp < 0 && finding.chosen > 0) finding.runnerUp = 0;
    finding.reason = request.k > 0 ? phrase("You asked for {} segments, and gaps divide the customers into that many groups.", k)
                                   : phrase("Gaps divide the customers into {} groups, and no finer division has a gap between every two.", k);
    finding.countMeasure = phrase("Depth of the shallowest gap");
    
    extendToAll(finding, pickColumns(all.points, columns), data.points.rows(), context);
    return finding;
}

double explainedShare(const Points& points, const Labels& labels) {
    const int k = clusterCount(labels);
    const double ratio = centroidQuality(points, labels).calinskiHarabasz * (k - 1) / toReal(std::max<Index>(1, points.rows() - k));
    return k < 2 ? 0 : ratio / (1 + ratio);
}

/// For one cloud: members are weighted by the variance that they explain, and the count is the one whose consensus
/// is tight and comes back on other samples.
Finding divideCloud(const Dataset& all, const FindRequest& request, const RunContext& context) {
    const Dataset data = all.rows(allRows(std::min(all.points.rows(), kAutoRows)));
    const Settings settings = withDefaults(request.settings, {{&kHdbscanPlaceNoise, true}, {&kGmmFloor, 0.1}, {&kSpectralAnchors, 300.0}, {&kParetoEffort, 0.3}, {&kKMeansStarts, tune("STARTS", 20)}});
    const std::vector<int> ks = countsBetween(3, 8, data.points, request);
    const double minShare = std::max(request.settings.real(kMinShare), settings.changed().contains(kMinShare.key) ? 0 : 0.025);
    Finding finding{.compact = true};
    // Full covariances and densities need few dimensions.
    const Dataset reduced = data.points.cols() > 10 ? Dataset::numeric(principalScores(data.points, 10)) : data;
    const Names methods = baseMethods(settings, {"kmeans", "twostep", "gmm", "spectral", "som"});
    auto members = gatherMembers(std::ssize(methods), finding.notices, context, [&](Index i) {
        return membersOf(methods[i], methods[i] == "gmm" || methods[i] == "hdbscan" ? reduced : data, {ks, settings, request.seed}, context);
    });
    const auto explained = parallelMap(std::ssize(members), context, [&](Index m) { return explainedShare(data.points, members[m].labels); });
    for (std::size_t m = 0; m < members.size(); ++m) {
        double best = 1e-9;
        for (std::size_t other = m % ks.size(); other < members.size(); other += ks.size()) best = std::max(best, explained[other]);
        members[m].weight = std::pow(std::max(explained[m], 1e-9) / best, tune("POWER", 30));
        if (members[m].weight < 0.05) members[m].weight = 0;
        addMembers(finding, {members[m]}, members[m].weight > 0 ? Solution::Kind::Base : Solution::Kind::Baseline);
    }
    addMembers(finding, firstRowsOf(request.given, data.points.rows()), Solution::Kind::Base);
    FindRequest quick = request;
    quick.settings = settings;
    addConsensus(finding, poolOf(finding, context), {"pareto"}, ks.front(), ks.back(), minShare, quick, context);

    context.report(phrase("Choosing the number of segments"));
    struct Judged { int solution = 0; double merit = -kInfinity; bool usable = false; };
    const auto judged = parallelMap(std::ssize(ks), context, [&](Index i) {
        Judged best;
        double most = -kInfinity;
        for (int s = 0; s < countOf(finding.solutions); ++s) {
            const Solution& solution = finding.solutions[s];
            if (solution.k != ks[i] || (solution.kind == Solution::Kind::Consensus && !solution.bestForK)) continue;
            const Labels mapped = nearestLabels(data.points, clusterMeans(data.points, solution.labels, solution.k), context);
            const bool usable = smallestShare(mapped) >= minShare && largestShare(mapped) <= 0.68;
            const double merit = explainedShare(data.points, mapped) * (solution.kind == Solution::Kind::Consensus ? tune("FAVOUR", 1.002) : 1) + toReal(usable);
            if (merit > most) { most = merit; best = {s, 0, usable}; }
        }
        if (most == -kInfinity) return best;
        const Labels& labels = finding.solutions[best.solution].labels;
        const Points centres = clusterMeans(data.points, labels, ks[i]);
        const Labels mapped = nearestLabels(data.points, centres, context);
        const Neighbours near = nearestNeighbours(centres, data.points, 2, context);
        double margin = 0;
        for (std::size_t r = 0; r < near.rows.size(); r += 2) margin += 1 - std::sqrt(near.squaredDistances[r] / (near.squaredDistances[r + 1] + 1e-30F));
        margin /= toReal(data.points.rows());
        double repeat = 0;
        const int rounds = toInt(tune("ROUNDS", 12));
        for (int round = 0; round < rounds; ++round) {
            const Rows half = Random(deriveSeed(request.seed, round)).sample(data.points.rows(), data.points.rows() / 2);
            repeat += adjustedRand(gather(mapped, half), kMeans(pickRows(data.points, half), {.k = ks[i], .starts = 3, .seed = deriveSeed(request.seed, round)}, context).labels) / rounds;
        }
        best.merit = margin * std::pow(repeat, tune("REPEAT", 0.5)) * std::pow(ks[i], tune("KPOW", 0.1));
        if (std::getenv("DEBUG")) fmt::print(stderr, "  k={} {} expl={:.4f} margin={:.3f} repeat={:.2f} usable={} merit={:.3f}\n", ks[i], finding.solutions[best.solution].method, explainedShare(data.points, mapped), margin, repeat, best.usable, best.merit);
        return best;
    });
    const Rows ranked = orderBy(std::ssize(ks), [&](int i) { return std::pair(!judged[i].usable, -judged[i].merit); });
    finding.chosen = judged[ranked[0]].solution;
    if (ranked.size() > 1) finding.runnerUp = judged[ranked[1]].solution;
    for (std::size_t i = 0; i < ks.size(); ++i) {
        if (std::isfinite(judged[i].merit)) finding.counts.push_back({ks[i], judged[i].merit});
    }
    const int k = finding.solutions[finding.chosen].k;
    finding.reason = request.k > 0 ? phrase("You asked for {} segments.", k)
                                   : phrase("The customers form one cloud. Of 3 to 8 segments of useful size, {} are the most distinct and repeatable.", k);
    finding.countMeasure = phrase("Distinct and repeatable");
    extendToAll(finding, all.points, data.points.rows(), context);
    return finding;
}

Finding findAutomatically(const Dataset& data, const FindRequest& request, const RunContext& context) {
    auto groups = findGroups(data, request, context);
    Finding finding = groups ? std::move(*groups) : divideCloud(data, request, context);
    addPlainKMeans(finding, data.points, finding.solutions[finding.chosen].k, request.seed, context);
    return finding;
}

}  // namespace

Strategy autoStrategy() {
    return {"auto", "Automatic", "Looks for real groups with every method; failing that, for the most useful cuts.",
            {&poolMethodsParam(), &consensusMethodsParam(), &kMinShare}, findAutomatically};
}

}  // namespace tessera
