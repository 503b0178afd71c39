#include "core/base/labels.h"
#include "core/base/limits.h"
#include "core/base/registry.h"
#include "core/ensemble/generate.h"
#include "core/segment/strategies.h"

namespace tessera {
namespace {

Design designOfEnsemble(const FindRequest& request, Index /*rows*/) {
    return {generatedRows(baseMethods(request.settings, {"kmeans"}), request.settings, request.k, request.seed),
            keysOf(consensusMethods())};
}

Finding findByEnsemble(const Dataset& data, const FindRequest& request, const RunContext& context) {
    Notices notices;
    const MemberRows rows = memberRowsOf(request.settings);
    auto members = rows.empty()
                       ? generatePool(data, baseMethods(request.settings, {"kmeans"}), request.settings, request.k,
                                      request.seed, notices, context)
                       : fitMemberRows(data, rows, request.settings, request.k, request.seed, notices, context);
    return combineByAgreement(data, std::move(members), notices, keysOf(consensusMethods()), request, context);
}

}  // namespace

Finding combineByAgreement(const Dataset& data, std::vector<Member> members, Notices notices, const Names& usual,
                           const FindRequest& request, const RunContext& context) {
    Finding finding{.notices = std::move(notices)};
    members.insert(members.end(), request.given.begin(), request.given.end());
    addMembers(finding, members, Solution::Kind::Base);
    const Pool pool = poolOf(finding, context);
    const int most = request.range
                         ? request.range->most
                         : std::max({2, request.k, std::min(pool.signatures().largestK(), limits::kClusters)});
    // Whoever lays out the members means their counts as the range to choose from.
    const int coarsest = std::ranges::min(finding.solutions, {}, &Solution::k).k;
    const int fewest = request.range ? request.range->fewest
                       : request.settings.isSet(kPoolMembers)
                           ? std::clamp(coarsest, 2, request.k > 0 ? request.k : most)
                           : 2;
    addConsensus(finding, pool, usual, fewest, most, request.settings.real(kMinShare), request, context);
    finding.sweep = thresholdSweep(pool, context);
    finding.chosen = bestConsensus(finding, request.k);
    if (finding.chosen < 0) {
        throw InputError(
            finding.notices.empty()
                ? phrase("No consensus has {} segments that are all big enough. Ask for fewer, or lower min_share.",
                         request.k)
                : finding.notices.back().text,
            "method-failed");
    }
    // The last sliver of agreement comes from slivers of customers, set aside because the pool disputes them.
    const double enough = 0.98 * finding.solutions[finding.chosen].agreement.mean;
    for (int fewer = finding.solutions[finding.chosen].k - 1; fewer >= fewest && request.k == 0; --fewer) {
        if (const int best = bestConsensus(finding, fewer);
            best >= 0 && finding.solutions[best].agreement.mean >= enough)
            finding.chosen = best;
    }
    const int k = finding.solutions[finding.chosen].k;
    scoreCountsByAgreement(finding, most);
    finding.reason =
        request.k > 0
            ? phrase("You asked for {} segments; of those solutions this one agrees best with the base clusterings.", k)
            : phrase(
                  "{} segments are the fewest that come within 2% of the best agreement with the base clusterings. The "
                  "threshold sweep points to {}.",
                  k, finding.sweep.k);
    addPlainKMeans(finding, data.points, k, request.seed, context);
    return finding;
}

Strategy ensembleStrategy() {
    Params params = poolParams();
    params.insert(params.end(), {&poolMethodsParam(), &consensusMethodsParam(), &kMinShare});
    return {"ensemble",
            "Pareto consensus of many runs",
            "The flight-search paper: many clusterings of random features, combined.",
            params,
            findByEnsemble,
            designOfEnsemble};
}

}  // namespace tessera
