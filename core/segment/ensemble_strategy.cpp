#include "core/base/labels.h"
#include "core/base/limits.h"
#include "core/base/registry.h"
#include "core/ensemble/generate.h"
#include "core/segment/strategies.h"

namespace tessera {
namespace {

Finding findByEnsemble(const Dataset& data, const FindRequest& request, const RunContext& context) {
    Finding finding;
    addMembers(finding,
               generatePool(data, baseMethods(request.settings, {"kmeans"}), request.settings, request.k, request.seed,
                            finding.notices, context),
               Solution::Kind::Base);
    addMembers(finding, request.given, Solution::Kind::Base);
    const Pool pool = poolOf(finding, context);
    const int most = std::max({2, request.k, std::min(pool.signatures().largestK(), limits::kClusters)});
    addConsensus(finding, pool, keysOf(consensusMethods()), 2, most, request.settings.real(kMinShare), request,
                 context);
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
    for (int fewer = finding.solutions[finding.chosen].k - 1; fewer >= 2 && request.k == 0; --fewer) {
        if (const int best = bestConsensus(finding, fewer);
            best >= 0 && finding.solutions[best].agreement.mean >= enough)
            finding.chosen = best;
    }
    const int k = finding.solutions[finding.chosen].k;
    for (int other = 2; other <= most; ++other) {
        const int best = bestConsensus(finding, other);
        if (best < 0) continue;
        const double mean = finding.solutions[best].agreement.mean;
        finding.counts.push_back({other, mean});
        if (other != k && (finding.runnerUp < 0 || mean > finding.solutions[finding.runnerUp].agreement.mean))
            finding.runnerUp = best;
    }
    finding.reason =
        request.k > 0
            ? phrase("You asked for {} segments; of those solutions this one agrees best with the base clusterings.", k)
            : phrase(
                  "{} segments are the fewest that come within 2% of the best agreement with the base clusterings. The "
                  "threshold sweep points to {}.",
                  k, finding.sweep.k);
    finding.countMeasure = phrase("Agreement with the base clusterings");
    addPlainKMeans(finding, data.points, k, request.seed, context);
    return finding;
}

}  // namespace

Strategy ensembleStrategy() {
    Params params = poolParams();
    params.insert(params.end(), {&poolMethodsParam(), &consensusMethodsParam(), &kMinShare});
    return {"ensemble", "Pareto consensus of many runs",
            "The flight-search paper: many clusterings of random features, combined.", params, findByEnsemble};
}

}  // namespace tessera
