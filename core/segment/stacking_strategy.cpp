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

Design designOfStacking(const FindRequest& request, Index /*rows*/) {
    Design design{rowsForEach(baseMethods(request.settings, {"gmm", "spectral", "twostep"}), request.k, request.k),
                  request.asPrinted ? Names{"voting"} : Names{"voting", "pareto"}};
    // With a floor near zero, Gaussians collapse onto the many members who share one tier or have no partner points.
    if (!request.asPrinted) design.defaults.set(kGmmFloor, 0.1);
    design.remark =
        phrase("Where the number of segments is automatic, TwoStep's rule sets it. The members are also stacked.");
    return design;
}

/// The members must have their silhouettes.
void addStacking(Finding& finding, const Dataset& data, int k, const FindRequest& request, const RunContext& context) {
    context.report(phrase("Stacking"));
    std::vector<Member> members;
    for (const Solution& solution : finding.solutions) {
        if (solution.votes())
            members.push_back(
                {solution.method, solution.name, solution.labels, std::fmax(solution.quality.silhouette, -1e-9)});
    }
    const StackingOptions options{k, request.settings.real(kStackingStrength), !request.asPrinted, request.seed};
    addMembers(finding, {{"stacking", phrase("Stacking"), stack(data.points, members, options, context)}},
               Solution::Kind::Consensus);
}

Finding findByStacking(const Dataset& data, const FindRequest& request, const RunContext& context) {
    Finding finding;
    context.report(phrase("Choosing the number of segments"));
    // The rule alone often says 2, which is too coarse to act on.
    const CountRange range = request.range.value_or(request.asPrinted ? CountRange{2, 15} : CountRange{4, 6});
    const int most = toInt(distinctRows(data.points, range.most));
    const int fewest = std::min(most, range.fewest);
    const TwoStepCount count = TwoStep(data, request.settings, context).count(fewest, most);
    finding.bic = count.bic;
    const int k = request.k > 0 ? request.k : count.k;

    const Design design = designOfStacking(request, data.points.rows());
    const Settings settings = request.settings.over(design.defaults);
    const MemberRows rows = memberRowsOf(settings);
    Names methods;
    std::ranges::transform(design.members, std::back_inserter(methods), &MemberRow::method);
    auto members = rows.empty()
                       ? clusterWithEach(data, methods, {{k}, settings, request.seed}, finding.notices, context)
                       : fitMemberRows(data, rows, settings, k, request.seed, finding.notices, context);
    members.insert(members.end(), request.given.begin(), request.given.end());
    addMembers(finding, members, Solution::Kind::Base);
    addPlainKMeans(finding, data.points, k, request.seed, context);
    addConsensus(finding, poolOf(finding, context), design.consensus, k, k, request.settings.real(kMinShare), request,
                 context);
    scoreFrom(finding, 0, data.points, context);

    addStacking(finding, data, k, request, context);
    finding.chosen = countOf(finding.solutions) - 1;
    const std::string counted =
        request.k > 0 ? phrase("You asked for {} segments.", k)
                      : phrase("TwoStep's BIC rule, held to between {} and {} segments, gives {}.", fewest, most, k);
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
            findByStacking,
            designOfStacking,
            addStacking};
}

}  // namespace tessera
