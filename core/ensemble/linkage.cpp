#include "core/base/parallel.h"
#include "core/ensemble/reliability.h"
#include "core/ensemble/rivals.h"
#include "core/numeric/agglomerate.h"

namespace tessera {
namespace {

Answers accumulateEvidence(const Pool& pool, const std::vector<double>& votes, Linkage linkage,
                           const ConsensusRequest& request, const RunContext& context) {
    const Coarse& coarse = pool.coarse(context);
    const int count = coarse.groups.count();
    Eigen::MatrixXf distances(count, count);
    forBlocks(count, 32, context, [&](Index begin, Index end) {
        for (Index a = begin; a < end; ++a) {
            for (Index b = 0; b <= a; ++b)
                distances(b, a) = distances(a, b) = static_cast<float>(-coarse.groups.sharedVotes(a, b, votes));
        }
    });
    std::vector<double> sizes = coarse.groups.weights();
    const auto merge = [&](int a, int b) {
        sizes[a] += sizes[b];
        return [linkage, share = sizes[b] / sizes[a]](int, double toA, double toB) {
            if (linkage == Linkage::Average) return toA + share * (toB - toA);
            return linkage == Linkage::Single ? std::min(toA, toB) : std::max(toA, toB);
        };
    };
    const auto merges = agglomerate(std::move(distances), merge, context);
    return answerEachK(pool, request, coarse.note, context,
                       [&](int k) { return gather(cutTree(merges, k), coarse.groupOf); });
}

}  // namespace

Answers weacWith(Linkage linkage, const Pool& pool, const ConsensusRequest& request, const RunContext& context) {
    return accumulateEvidence(pool, pool.signatures().byCluster(memberInfluence(pool, context)), linkage, request,
                              context);
}

Answers lwea(const Pool& pool, const ConsensusRequest& request, const RunContext& context) {
    return accumulateEvidence(pool, clusterReliability(pool, context), Linkage::Average, request, context);
}

}  // namespace tessera
