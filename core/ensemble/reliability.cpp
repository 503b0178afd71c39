#include "core/ensemble/reliability.h"

#include "core/base/parallel.h"
#include "core/evaluate/agreement.h"

namespace tessera {

std::vector<double> memberInfluence(const Pool& pool, const RunContext& context) {
    const Signatures& signatures = pool.signatures();
    std::vector<double> influence(signatures.memberCount());
    for (int a = 0; a < signatures.memberCount(); ++a) {
        context.checkStop();
        for (int b = 0; b < a; ++b) {
            const double nmi =
                normalisedMutualInformation(signatures.between(pool.overlaps(context), a, b), NmiScale::Largest);
            influence[a] += nmi;
            influence[b] += nmi;
        }
    }
    const double highest = std::ranges::max(influence);
    for (double& value : influence) value = highest > 1e-12 ? std::pow(value / highest, 2) : 1;
    return influence;
}

std::vector<double> clusterReliability(const Pool& pool, const RunContext& context) {
    const Signatures& signatures = pool.signatures();
    const Eigen::MatrixXd& overlaps = pool.overlaps(context);
    auto reliability = parallelMap(signatures.clusterCount(), context, [&](Index cluster) {
        double bits = 0;
        for (const auto& partition : signatures.partitions()) {
            bits += entropyOf(overlaps.col(cluster).segment(partition.firstCluster, partition.k)) / std::numbers::ln2;
        }
        return std::exp(-bits / (0.4 * signatures.memberCount()));
    });
    reliability.push_back(0);
    return reliability;
}

Eigen::MatrixXd clusterJaccard(const Pool& pool, const RunContext& context) {
    const Eigen::MatrixXd& shared = pool.overlaps(context);
    return shared.cwiseQuotient(((-shared).colwise() + shared.diagonal()).rowwise() + shared.diagonal().transpose());
}

Eigen::MatrixXd sharedNeighbourLikeness(const Pool& pool, const RunContext& context) {
    const Eigen::MatrixXd jaccards = clusterJaccard(pool, context);
    const auto influence = pool.signatures().byCluster(memberInfluence(pool, context));
    Eigen::MatrixXd likeness = Eigen::MatrixXd::Zero(jaccards.rows(), jaccards.cols());
    parallelFor(jaccards.cols(), context, [&](Index a) {
        for (Index c = 0; c < jaccards.rows(); ++c) {
            if (jaccards(c, a) > 0) likeness.col(a) += influence[c] * jaccards.col(c).cwiseMin(jaccards(c, a));
        }
    });
    likeness /= likeness.maxCoeff();
    likeness.diagonal().setOnes();
    return likeness;
}

Eigen::MatrixXd clusterCoAssociation(const Pool& pool, const RunContext& context) {
    const Eigen::MatrixXd& shared = pool.overlaps(context);
    Eigen::MatrixXd mean = Eigen::MatrixXd::Zero(shared.rows(), shared.cols());
    parallelFor(shared.cols(), context, [&](Index a) {
        for (Index c = 0; c < shared.rows(); ++c) {
            if (shared(c, a) > 0) mean.col(a) += shared(c, a) * shared.col(c);
        }
        mean.col(a).array() /= shared(a, a) * shared.diagonal().array();
    });
    return mean;
}

Eigen::VectorXd memberQuality(const Pool& pool, const RunContext& context) {
    const Eigen::MatrixXd aris = pool.memberAris(context);
    return ((aris.rowwise().sum() - aris.diagonal()) / toReal(std::max<Index>(1, aris.rows() - 1))).cwiseMax(0);
}

std::vector<double> memberVotes(const Pool& pool, const RunContext& context) {
    const Eigen::VectorXd quality = memberQuality(pool, context);
    const double scale = quality.sum() > 0 ? pool.signatures().clusterCount() / quality.sum() : 0;
    std::vector<double> votes;
    for (const auto& partition : pool.signatures().partitions())
        votes.push_back(partition.k + 2 * scale * quality[std::ssize(votes)]);
    return votes;
}

}  // namespace tessera
