#include "core/base/labels.h"
#include "core/ensemble/reliability.h"
#include "core/ensemble/rivals.h"
#include "core/numeric/assignment.h"

namespace tessera {

Answers voting(const Pool& pool, const ConsensusRequest& request, const RunContext& context) {
    const Signatures& signatures = pool.signatures();
    const auto& partitions = signatures.partitions();
    if (request.minK > signatures.largestK()) {
        throw InputError(phrase("Voting cannot give more clusters than the pool's largest clustering, which has {}.",
                                signatures.largestK()),
                         "method-failed");
    }
    const Eigen::VectorXd quality = memberQuality(pool, context);
    return answerEachK(pool, request, {}, context, [&](int k) {
        if (k > signatures.largestK()) return Labels();
        // The reference is the best member with k clusters, or else the k largest clusters of the next finer one.
        const int reference = argMax(signatures.memberCount(), [&](int m) {
            return std::tuple(partitions[m].k >= k, -partitions[m].k, quality[m]);
        });
        Rows kept = orderBy(partitions[reference].k,
                            [&](int c) { return -signatures.clusterSizes()[partitions[reference].firstCluster + c]; });
        kept.resize(k);
        Labels ballotOf;
        for (int m = 0; m < signatures.memberCount(); ++m) {
            const Eigen::MatrixXd shared = signatures.between(pool.overlaps(context), m, reference)(Eigen::all, kept);
            Labels matches = bestMatching(shared);
            for (int c = 0; c < countOf(matches); ++c) {
                if (matches[c] == kNoLabel) shared.row(c).maxCoeff(&matches[c]);
            }
            ballotOf.insert(ballotOf.end(), matches.begin(), matches.end());
        }
        Random random(deriveSeed(request.seed, k));
        Labels labels(signatures.count());
        std::vector<double> votes(k);
        for (int s = 0; s < signatures.count(); ++s) {
            if (s % 8192 == 0) context.checkStop();
            for (double& tieBreak : votes) tieBreak = random.uniform() / 2;
            for (const auto cluster : signatures[s]) {
                if (cluster != signatures.blank()) ++votes[ballotOf[cluster]];
            }
            labels[s] = toInt(std::ranges::max_element(votes) - votes.begin());
        }
        return labels;
    });
}

}  // namespace tessera
