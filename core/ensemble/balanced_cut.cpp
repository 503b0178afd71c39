#include <metis.h>

#include <mutex>

#include "core/base/labels.h"
#include "core/base/statistics.h"
#include "core/ensemble/reliability.h"
#include "core/ensemble/rivals.h"

namespace tessera {
namespace {

/// A graph in the form that METIS takes, with weights scaled to add up within 32 bits.
class BalancedCut {
public:
    BalancedCut(const Eigen::MatrixXd& links, std::vector<double> sizes) : sizes_(std::move(sizes)) {
        const double scale = 5e8 / std::max(links.sum() - links.trace(), 1e-30);
        for (int a = 0; a < links.cols(); ++a) {
            for (int b = 0; b < links.rows(); ++b) {
                const double link = links(std::max(a, b), std::min(a, b));
                if (a == b || link <= 0) continue;
                neighbours_.push_back(b);
                weights_.push_back(static_cast<idx_t>(std::ceil(scale * link)));
            }
            ends_.push_back(countOf(neighbours_));
        }
    }

    Labels parts(int k, Seed seed) {
        idx_t vertices = countOf(sizes_);
        if (k == 1) return Labels(vertices);
        if (k >= vertices) return allRows(vertices);
        // A vertex heavier than a whole part would leave METIS with empty parts to divide.
        std::vector<double> sizes = sizes_;
        for (int round = 0; round < 50; ++round) {
            const double most = sumOf(sizes) / k;
            for (double& size : sizes) size = std::min(size, most);
        }
        const double scale = std::min(1e3, 1e8 / sumOf(sizes));
        std::vector<idx_t> vertexWeights;
        vertexWeights.reserve(sizes.size());
        for (const double size : sizes) vertexWeights.push_back(static_cast<idx_t>(std::ceil(size * scale)));
        std::array<idx_t, METIS_NOPTIONS> options{};
        METIS_SetDefaultOptions(options.data());
        options[METIS_OPTION_SEED] = static_cast<idx_t>(seed % 1'000'000);
        idx_t constraints = 1;
        idx_t cut = 0;
        Labels labels(vertices);
        // METIS keeps its random numbers in a global.
        static std::mutex mutex;
        const std::scoped_lock lock(mutex);
        if (METIS_PartGraphRecursive(&vertices, &constraints, ends_.data(), neighbours_.data(), vertexWeights.data(),
                                     nullptr, weights_.data(), &k, nullptr, nullptr, options.data(), &cut,
                                     labels.data()) != METIS_OK) {
            throw InputError(phrase("The graph could not be cut into {} parts.", k), "method-failed");
        }
        return labels;
    }

private:
    std::vector<double> sizes_;
    std::vector<idx_t> ends_{0};
    std::vector<idx_t> neighbours_;
    std::vector<idx_t> weights_;
};

}  // namespace

Answers cspa(const Pool& pool, const ConsensusRequest& request, const RunContext& context) {
    const Coarse coarse = coarsen(pool.signatures(), 600, context);
    const Signatures& groups = coarse.groups;
    const auto votes = groups.byCluster(std::vector<double>(groups.memberCount(), 1));
    const Eigen::MatrixXd links = Eigen::MatrixXd::NullaryExpr(groups.count(), groups.count(), [&](Index a, Index b) {
        return groups.weights()[a] * groups.weights()[b] * groups.sharedVotes(a, b, votes);
    });
    BalancedCut graph(links, groups.weights());
    return answerEachK(pool, request, coarse.note, context,
                       [&](int k) { return gather(graph.parts(k, request.seed), coarse.groupOf); });
}

Answers mcla(const Pool& pool, const ConsensusRequest& request, const RunContext& context) {
    const Signatures& signatures = pool.signatures();
    BalancedCut graph(clusterJaccard(pool, context),
                      {signatures.clusterSizes().begin(), signatures.clusterSizes().end() - 1});
    return answerEachK(pool, request, {}, context, [&](int k) {
        const Labels groups = compacted(graph.parts(k, request.seed));
        const auto sizes = clusterSizes(groups);
        Random random(deriveSeed(request.seed, k));
        Labels labels(signatures.count());
        std::vector<double> association(sizes.size());
        for (int s = 0; s < signatures.count(); ++s) {
            if (s % 8192 == 0) context.checkStop();
            for (double& tieBreak : association) tieBreak = 1e-9 * random.uniform();
            for (const auto cluster : signatures[s]) {
                if (cluster != signatures.blank()) association[groups[cluster]] += 1 / toReal(sizes[groups[cluster]]);
            }
            labels[s] = toInt(std::ranges::max_element(association) - association.begin());
        }
        return labels;
    });
}

}  // namespace tessera
