#include "core/ensemble/sweep.h"

#include "core/ensemble/reliability.h"
#include "core/numeric/agglomerate.h"

namespace tessera {

Sweep thresholdSweep(const Pool& pool, const RunContext& context) {
    const Signatures& groups = pool.coarse(context).groups;
    const auto votes = groups.byCluster(memberVotes(pool, context));
    const auto tree =
        maximumSpanningTree(groups.count(), [&](int a, int b) { return groups.sharedVotes(a, b, votes); }, context);
    double strongest = tree.empty() ? 1e-30 : std::max(1e-30, tree[0].weight);
    for (int s = 0; s < groups.count(); ++s) {
        if (groups.weights()[s] > 1) strongest = std::max(strongest, groups.sharedVotes(s, s, votes));
    }
    Sweep sweep{{0.1}, {1}};
    for (const auto& edge : tree | std::views::reverse) {
        if (edge.weight / strongest > sweep.thresholds.back() + 1e-12) {
            sweep.thresholds.push_back(edge.weight / strongest);
            sweep.groups.push_back(sweep.groups.back());
        }
        ++sweep.groups.back();
    }
    const auto plateau = [&](int k) {
        const std::size_t step = std::ranges::find(sweep.groups, k) - sweep.groups.begin();
        if (step == sweep.groups.size()) return 0.0;
        return (step + 1 < sweep.groups.size() ? sweep.thresholds[step + 1] : 1) - sweep.thresholds[step];
    };
    const Eigen::VectorXd quality = memberQuality(pool, context);
    const auto& partitions = groups.partitions();
    sweep.reference = argMax(groups.memberCount(), [&](int m) {
        return std::tuple(partitions[m].k > 1, plateau(partitions[m].k), quality[m]);
    });
    sweep.k = partitions[sweep.reference].k;
    sweep.fromPlateau = plateau(sweep.k) > 0;
    return sweep;
}

std::vector<double> coAssociationBands(const Pool& pool, const Labels& byRow, int bands) {
    const Signatures& signatures = pool.signatures();
    const Signatures rows = signatures.pick(pool.signatureOfRow(), std::vector<double>(byRow.size(), 1));
    // Within a cluster, the rows that the pool ties to it most firmly come first.
    const Eigen::MatrixXd counts = rows.countsIn(byRow);
    std::vector<double> ties(byRow.size());
    for (int row = 0; row < rows.count(); ++row) {
        for (const auto cluster : rows[row]) ties[row] += byRow[row] == kNoLabel ? 0 : counts(cluster, byRow[row]);
    }
    Labels bandOf = inverted(orderBy(rows.count(), [&](int row) { return std::pair(byRow[row], -ties[row]); }));
    for (auto& place : bandOf) place = toInt(Index{place} * bands / rows.count());
    Eigen::MatrixXd shares = rows.countsIn(bandOf);
    shares.array().rowwise() /= shares.colwise().sum().array().eval() / signatures.memberCount();
    shares.row(signatures.blank()).setZero();
    const Eigen::MatrixXd together = shares.transpose() * shares / signatures.memberCount();
    return {together.data(), together.data() + together.size()};
}

}  // namespace tessera
