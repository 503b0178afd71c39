#include "core/base/labels.h"
#include "core/base/parallel.h"
#include "core/base/registry.h"
#include "core/cluster/gmm.h"
#include "core/cluster/hdbscan.h"
#include "core/cluster/kmeans.h"
#include "core/ensemble/generate.h"
#include "core/segment/auto_strategy.h"
#include "core/segment/gaps.h"

namespace tessera {
namespace {

std::optional<Finding> findGroupsIn(const GapView& view, const Dataset& data, const Rows& rows,
                                    const FindRequest& request, const RunContext& context) {
    const double bar = view.bar;
    // A sliver beside one large cloud is no segmentation, least of all when most inputs had no say in it.
    const double mostInOne = bar < 1 ? 0.7 : 0.88;
    const GapTest test(pointsIn(data, view, request.seed), context);
    const Dataset space = Dataset::numeric(test.points());
    const Settings settings =
        request.settings.over(Settings().set(kHdbscanPlaceNoise, true).set(kKMeansStarts, 3.0).set(kGmmFloor, 1e-3));
    Finding finding{.countMeasure = phrase("Depth of the shallowest gap")};
    // The first few try every count, and the others only the one that is found. Two suffice to see a wide gap.
    Names order = keysOf(clusterers());
    std::ranges::stable_sort(order, std::greater(),
                             [](const std::string& key) { return clusterer(key).traits.eyeForGaps; });
    std::erase_if(order, [](const std::string& key) { return clusterer(key).traits.eyeForGaps < 0; });
    const int probes = bar < 1 ? 2 : 4;
    auto members = clusterWithEach(space, baseMethods(settings, {order.begin(), order.begin() + probes}),
                                   {countsWithin(request.counts({2, 15}), space.points), settings, request.seed},
                                   finding.notices, context);
    context.report(phrase("Looking for gaps"));
    const double minShare = request.settings.real(kMinShare);
    const auto closeness = [&](const Labels& labels) {
        return smallestShare(labels) < minShare ? kInfinity : test.closeness(labels);
    };
    auto scores = parallelMap(std::ssize(members), context, [&](Index m) {
        return std::pair(closeness(members[m].labels), test.leak(members[m].labels));
    });
    const auto rank = [&](int m) {
        return std::tuple(scores[m].first >= bar, -clusterCount(members[m].labels), scores[m].second);
    };
    const int best = orderBy(std::ssize(members), rank)[0];
    const int k = clusterCount(members[best].labels);
    if (scores[best].first >= bar || !request.counts().holds(k) ||
        (request.k == 0 && largestShare(members[best].labels) > mostInOne) ||
        confirmedCloseness(data, view, members[best].labels, request.seed, context) >= bar)
        return std::nullopt;

    for (Member& member : settings.names(poolMethodsParam()).empty()
                              ? clusterWithEach(space, {order.begin() + probes, order.end()},
                                                {{k}, settings, request.seed}, finding.notices, context)
                              : std::vector<Member>()) {
        scores.emplace_back(closeness(member.labels), test.leak(member.labels));
        members.push_back(std::move(member));
    }
    for (const auto m : orderBy(std::ssize(members), rank)) {
        const int own = clusterCount(members[m].labels);
        const bool divided = scores[m].first < bar;
        const bool leadsItsK = divided && std::ranges::count(finding.counts, own, &CountScore::k) == 0;
        if (own != k && !leadsItsK) continue;
        members[m].weight = !divided  ? 0
                            : own < k ? 0.02
                                      : std::pow((scores[best].second + 1e-3) / (scores[m].second + 1e-3), 2);
        if (leadsItsK) finding.counts.push_back({own, 1 - scores[m].first, countOf(finding.solutions)});
        if (own < k && finding.runnerUp < 0) finding.runnerUp = countOf(finding.solutions);
        members[m].mixture = nullptr;
        addMembers(finding, {members[m]}, divided ? Solution::Kind::Base : Solution::Kind::Baseline);
    }
    addGiven(finding, request, rows);
    addConsensus(finding, poolOf(finding, context), {"pareto"}, request.counts({2, k}).fewest, k, minShare, request,
                 context);
    const int consensus = bestConsensus(finding, k);
    finding.chosen = consensus >= 0 && closeness(finding.solutions[consensus].labels) < bar ? consensus : 0;
    if (const auto finer = std::ranges::find(members, k + 1, [](const Member& m) { return clusterCount(m.labels); });
        finding.runnerUp < 0 && finer != members.end()) {
        finding.runnerUp = countOf(finding.solutions);
        addMembers(finding, {{finer->method, finer->name, finer->labels, 0}}, Solution::Kind::Baseline);
    }
    finding.reason =
        request.k > 0
            ? phrase("You asked for {} segments, and gaps divide the customers into that many groups.", k)
            : phrase("Gaps divide the customers into {} groups, and no finer division has a gap between every two.", k);
    return finding;
}

}  // namespace

std::optional<Finding> findGroups(const Dataset& all, const FindRequest& request, const RunContext& context) {
    const Rows rows = gapRows(all);
    const Dataset data = all.rows(rows);
    const auto views = gapViews(data);
    if (views.empty() || 4 * views[0].columns.size() < data.features.size()) return std::nullopt;
    auto findings = parallelMap(std::ssize(views), context,
                                [&](Index v) { return findGroupsIn(views[v], data, rows, request, context); });
    const int finest = argMax(std::ssize(views),
                              [&](int v) { return findings[v] ? findings[v]->solutions[findings[v]->chosen].k : 0; });
    if (findings[finest]) extendToAll(*findings[finest], pickColumns(all.points, views[finest].columns), rows, context);
    return std::move(findings[finest]);
}

}  // namespace tessera
