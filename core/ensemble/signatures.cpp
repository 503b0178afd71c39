#include "core/ensemble/signatures.h"

#include "core/base/labels.h"
#include "core/base/limits.h"
#include "core/base/parallel.h"
#include "core/evaluate/agreement.h"

namespace tessera {
namespace {

/// Priority sampling (Duffield, Lund and Thorup 2007): the rows, and the weight below which one was a matter of chance.
std::pair<Rows, double> drawByWeight(const std::vector<double>& weights, int size, Seed seed) {
    Random random(seed);
    std::vector<double> priorities;
    priorities.reserve(weights.size());
    for (const double weight : weights) priorities.push_back(weight / (1 - random.uniform()));
    Rows rows = allRows(std::ssize(weights));
    std::ranges::nth_element(rows, rows.begin() + size, std::greater(), [&](int row) { return priorities[row]; });
    const double threshold = priorities[rows[size]];
    rows.resize(size);
    std::ranges::sort(rows);
    return {rows, threshold};
}

}  // namespace

Signatures::Signatures(std::vector<Partition> partitions, Rows cells, std::vector<double> weights)
    : partitions_(std::move(partitions)),
      cells_(std::move(cells)),
      weights_(std::move(weights)),
      clusterSizes_(partitions_.back().firstCluster + partitions_.back().k + 1) {
    for (int s = 0; s < count(); ++s) {
        rows_ += weights_[s];
        for (const auto cluster : (*this)[s]) clusterSizes_[cluster] += weights_[s];
    }
    for (Partition& partition : partitions_) {
        const auto sizes = Eigen::ArrayXd::Map(&clusterSizes_[partition.firstCluster], partition.k);
        partition.pairs = sizes.sum() * (sizes.sum() - 1) / 2;
        partition.together = (sizes * (sizes - 1)).sum() / 2;
    }
}

int Signatures::largestK() const { return std::ranges::max(partitions_, {}, &Partition::k).k; }

Labels Signatures::labelsOf(int member) const {
    Labels labels(count());
    for (int s = 0; s < count(); ++s) {
        const auto cluster = (*this)[s][member];
        labels[s] = cluster == blank() ? kNoLabel : cluster - partitions_[member].firstCluster;
    }
    return labels;
}

std::vector<double> Signatures::byCluster(const std::vector<double>& byMember) const {
    std::vector<double> values;
    for (int member = 0; member < memberCount(); ++member)
        values.insert(values.end(), partitions_[member].k, byMember[member]);
    values.push_back(0);
    return values;
}

Eigen::MatrixXd Signatures::countsIn(const Labels& labels) const {
    Eigen::MatrixXd counts = Eigen::MatrixXd::Zero(clusterCount() + 1, tessera::clusterCount(labels));
    for (int s = 0; s < count(); ++s) {
        if (labels[s] == kNoLabel) continue;
        double* const column = &counts(0, labels[s]);
        for (const auto cluster : (*this)[s]) column[cluster] += weights_[s];
    }
    return counts;
}

Eigen::MatrixXd Signatures::overlaps(const RunContext& context) const {
    limits::requireMemory(32 * toReal(clusterCount()) * clusterCount(), phrase("Comparing the pool's clusters"));
    Eigen::MatrixXd shared = Eigen::MatrixXd::Zero(clusterCount(), clusterCount());
    parallelFor(memberCount(), context, [&](Index member) {
        const Eigen::MatrixXd counts = countsIn(labelsOf(toInt(member)));
        shared.middleCols(partitions_[member].firstCluster, counts.cols()) = counts.topRows(clusterCount());
    });
    return shared;
}

Eigen::MatrixXd Signatures::between(const Eigen::MatrixXd& overlaps, int a, int b) const {
    return overlaps.block(partitions_[a].firstCluster, partitions_[b].firstCluster, partitions_[a].k, partitions_[b].k);
}

double Signatures::sharedVotes(Index a, Index b, const std::vector<double>& votes) const {
    const auto one = (*this)[a];
    const auto other = (*this)[b];
    double sum = 0;
    for (std::size_t member = 0; member < one.size(); ++member)
        sum += votes[one[member]] * toReal(one[member] == other[member]);
    return sum;
}

std::vector<double> Signatures::arisOf(const Labels& labels) const {
    const Eigen::MatrixXd counts = countsIn(labels);
    std::vector<double> aris;
    aris.reserve(partitions_.size());
    for (const Partition& partition : partitions_)
        aris.push_back(adjustedRand(counts.middleRows(partition.firstCluster, partition.k)));
    return aris;
}

Agreement Signatures::summarise(std::span<const double> aris) const {
    Agreement agreement;
    for (int m = 0; m < memberCount(); ++m) agreement.mean += partitions_[m].say * aris[m];
    for (int m = 0; m < memberCount(); ++m)
        agreement.deviation += partitions_[m].say * (aris[m] - agreement.mean) * (aris[m] - agreement.mean);
    agreement.deviation = std::sqrt(agreement.deviation);
    return agreement;
}

Signatures Signatures::pick(const Rows& signatures, std::vector<double> weights) const {
    Rows cells;
    for (const auto s : signatures) std::ranges::copy((*this)[s], std::back_inserter(cells));
    return {partitions_, std::move(cells), std::move(weights)};
}

Signatures Signatures::sample(int size, Seed seed) const {
    if (count() <= size) return *this;
    const auto [drawn, threshold] = drawByWeight(weights_, size, seed);
    auto weights = gather(weights_, drawn);
    for (double& weight : weights) weight = std::max(weight, std::round(threshold));
    return pick(drawn, std::move(weights));
}

Coarse coarsen(const Signatures& signatures, int most, const RunContext& context) {
    if (signatures.count() <= most) return {signatures, allRows(signatures.count()), {}};
    const Rows seeds = drawByWeight(signatures.weights(), most, 0).first;
    // A column for each member, so that one signature is compared with many seeds at once.
    Eigen::Matrix<std::uint16_t, Eigen::Dynamic, Eigen::Dynamic> cells(most, signatures.memberCount());
    for (int seed = 0; seed < most; ++seed) std::ranges::copy(signatures[seeds[seed]], cells.row(seed).begin());
    Rows groupOf(signatures.count());
    forBlocks(signatures.count(), 512, context, [&](Index begin, Index end) {
        std::vector<std::int16_t> shared(most);
        for (Index s = begin; s < end; ++s) {
            std::ranges::fill(shared, 0);
            for (int member = 0; member < cells.cols(); ++member) {
                const auto own = static_cast<std::uint16_t>(signatures[s][member]);
                const std::uint16_t* const column = &cells(0, member);
                for (int seed = 0; seed < most; ++seed)
                    shared[seed] = static_cast<std::int16_t>(shared[seed] + toInt(column[seed] == own));
            }
            std::int16_t highest = 0;
            for (const auto count : shared) highest = std::max(highest, count);
            groupOf[s] = toInt(std::ranges::find(shared, highest) - shared.begin());
        }
    });
    std::vector<double> weights(most);
    for (int s = 0; s < signatures.count(); ++s) weights[groupOf[s]] += signatures.weights()[s];
    return {signatures.pick(seeds, std::move(weights)), std::move(groupOf),
            phrase("Approximate: {} label patterns were merged into {} groups.", grouped(signatures.count()),
                   grouped(most))};
}

}  // namespace tessera
