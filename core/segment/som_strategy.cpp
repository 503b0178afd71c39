#include "core/ensemble/generate.h"
#include "core/segment/strategies.h"

namespace tessera {
namespace {

constexpr int kUsualUnits = 4;

Design designOfSom(const FindRequest& request, Index /*rows*/) {
    const int k = request.counts({kUsualUnits}).fewest;
    return {rowsForEach({"som"}, k, k)};
}

Finding findBySom(const Dataset& data, const FindRequest& request, const RunContext& context) {
    Finding finding{.compact = true};
    const int k = request.counts({kUsualUnits}).fewest;
    addMembers(finding, clusterWithEach(data, {"som"}, {{k}, request.settings, request.seed}, finding.notices, context),
               Solution::Kind::Base);
    addPlainKMeans(finding, data.points, k, request.seed, context);
    finding.reason = phrase("A self-organising map with {} units.", k);
    return finding;
}

}  // namespace

Strategy somStrategy() {
    return {"som", "Self-organising map", "One small map, without an ensemble.", {}, findBySom, designOfSom};
}

}  // namespace tessera
