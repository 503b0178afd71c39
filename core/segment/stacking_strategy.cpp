#include "core/base/labels.h"
#include "core/cluster/gmm.h"
#include "core/cluster/twostep.h"
#include "core/ensemble/generate.h"
#include "core/ensemble/stacking.h"
#include "core/segment/strategies.h"

namespace tessera {
namespace {

const Param kStackingStrength{
    .key = "stacking.strength",
    .label = "Stacking: strength",
    .help = "How much the base clusterings' labels count beside the features, times their silhouette.",
    .kind = ParamKind::Real,
    .fallback = "0.3",
    .max = 100,
    .expert = true};

/// The solution with the best mean rank in silhouette, Calinski-Harabasz and Davies-Bouldin comes first.
Rows rankOverIndices(const std::vector<Solution>& solutions, int k, double minShare) {
    const auto usable = [&](const Solution& s) { return s.k == k && smallestShare(s.labels) >= minShare; };
    return orderBy(std::ssize(solutions), [&](int i) {
        const Quality& own = solutions[i].quality;
        int beaten = 0;
        for (const Solution& other : solutions) {
            if (!usable(other)) continue;
            beaten += toInt(other.quality.silhouette > own.silhouette + 1e-6) +
                      toInt(other.quality.calinskiHarabasz > own.calinskiHarabasz * (1 + 1e-6)) +
                      toInt(other.quality.daviesBouldin < own.daviesBouldin - 1e-6);
        }
        return std::tuple(!usable(solutions[i]), beaten, solutions[i].method != "stacking");
    });
}

void scoreFrom(Finding& finding, std::size_t first, const Points& points, const RunContext& context) {
    std::vector<Labels> labelings;
    for (std::size_t i = first; i < finding.solutions.size(); ++i) labelings.push_back(finding.solutions[i].labels);
    for (const Quality& quality : scoreLabelings(points, labelings, context))
        finding.solutions[first++].quality = quality;
}

Finding findByStacking(const Dataset& data, const FindRequest& request, const RunContext& context) {
    Finding finding;
    context.report(phrase("Choosing the number of segments"));
    // The rule alone often says 2, which is too coarse to act on.
    const int most = toInt(distinctRows(data.points, request.asPrinted ? 15 : 6));
    const TwoStepCount count =
        TwoStep(data, request.settings, context).count(std::min(most, request.asPrinted ? 2 : 4), most);
    finding.bic = count.bic;
    const int k = request.k > 0 ? request.k : count.k;

    // With a floor near zero, Gaussians collapse onto the many members who share one tier or have no partner points.
    const Settings settings =
        request.asPrinted ? request.settings : withDefaults(request.settings, {{&kGmmFloor, 0.1}});
    auto members = clusterWithEach(data, baseMethods(request.settings, {"gmm", "spectral", "twostep"}),
                                   {{k}, settings, request.seed}, finding.notices, context);
    members.insert(members.end(), request.given.begin(), request.given.end());
    addMembers(finding, members, Solution::Kind::Base);
    addPlainKMeans(finding, data.points, k, request.seed, context);
    addConsensus(finding, poolOf(finding, context), request.asPrinted ? Names{"voting"} : Names{"voting", "pareto"}, k,
                 k, request.settings.real(kMinShare), request, context);
    scoreFrom(finding, 0, data.points, context);

    context.report(phrase("Stacking"));
    for (std::size_t m = 0; m < members.size(); ++m)
        members[m].weight = std::fmax(finding.solutions[m].quality.silhouette, -1e-9);
    const StackingOptions options{k, request.settings.real(kStackingStrength), !request.asPrinted, request.seed};
    addMembers(finding, {{"stacking", phrase("Stacking"), stack(data.points, members, options, context)}},
               Solution::Kind::Consensus);
    finding.chosen = countOf(finding.solutions) - 1;
    const std::string counted =
        request.k > 0 ? phrase("You asked for {} segments.", k) : phrase("TwoStep's BIC rule gives {} segments.", k);
    finding.reason = counted + " " + phrase("The stacking result is used, as in the paper.");
    if (request.asPrinted) return finding;

    scoreFrom(finding, finding.chosen, data.points, context);
    const Rows ranked = rankOverIndices(finding.solutions, k, request.settings.real(kMinShare));
    finding.chosen = ranked[0];
    finding.runnerUp = ranked[1];
    finding.reason =
        counted + " " + phrase("{} ranks best over the three quality indices.", finding.solutions[finding.chosen].name);
    return finding;
}

}  // namespace

Strategy stackingStrategy() {
    return {"stacking",
            "Stacking and voting",
            "The long-tail paper: three methods at TwoStep's number of segments, combined.",
            {&poolMethodsParam(), &consensusMethodsParam(), &kMinShare, &kStackingStrength},
            findByStacking};
}

}  // namespace tessera
