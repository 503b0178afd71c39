#include "core/ensemble/pool.h"

#include "core/base/labels.h"
#include "core/base/limits.h"
#include "core/base/parallel.h"
#include "core/evaluate/agreement.h"

namespace tessera {
namespace {

/// Numbers the rows' patterns of labels by first appearance.
Rows patternsOf(const std::vector<Labels>& labelings, const RunContext& context) {
    const std::size_t rows = labelings[0].size();
    // Two 64-bit patterns of different labels are equal once in 10^19.
    std::vector<Seed> hashes(rows);
    forBlocks(std::ssize(hashes), 8192, context, [&](Index begin, Index end) {
        for (const Labels& labels : labelings) {
            for (Index row = begin; row < end; ++row) hashes[row] = deriveSeed(hashes[row], labels[row] + 1);
        }
    });
    Rows firstRows(std::bit_ceil(2 * rows), -1);
    Rows patterns(rows);
    for (std::int32_t row = 0, next = 0; row < countOf(hashes); ++row) {
        std::size_t slot = hashes[row] & (firstRows.size() - 1);
        while (firstRows[slot] >= 0 && hashes[firstRows[slot]] != hashes[row])
            slot = (slot + 1) & (firstRows.size() - 1);
        if (firstRows[slot] < 0) firstRows[slot] = row;
        patterns[row] = firstRows[slot] == row ? next++ : patterns[firstRows[slot]];
    }
    return patterns;
}

}  // namespace

void requireClustering(const std::string& name, const Labels& labels) {
    const auto sizes = clusterSizes(labels);
    const auto k = std::ranges::count_if(sizes, [](Index size) { return size > 0; });
    if (k == 0) throw InputError(phrase("The column \"{}\" has no labels. Leave it out.", name), "no-labels");
    if (k > limits::kPoolLabels || (k > 10 && 2 * k > std::ssize(labels))) {
        throw InputError(
            phrase("The column \"{}\" has {} different labels, too many for a clustering. If it is an id or a "
                   "measurement, leave it out.",
                   name, grouped(toReal(k))),
            "too-many-labels");
    }
}

Pool::Pool(const std::vector<Member>& members, const RunContext& context) {
    if (members.empty() || members[0].labels.empty())
        throw InputError(phrase("The pool holds no clustering."), "empty-pool");
    if (countOf(members) > limits::kPoolMembers) {
        throw InputError(phrase("The pool has {} clusterings; the limit is {}.", members.size(), limits::kPoolMembers),
                         "limit");
    }
    const auto labelings =
        parallelMap(std::ssize(members), context, [&](Index m) { return compacted(members[m].labels); });
    const Rows order = orderBy(std::ssize(members), [&](int m) { return std::tie(labelings[m], members[m].weight); });
    double votes = 0;
    for (const auto m : order) votes += members[m].weight;
    std::vector<Signatures::Partition> partitions;
    int clusters = 0;
    for (const auto m : order) {
        partitions.push_back({clusters, clusterCount(labelings[m]), members[m].weight / votes});
        clusters += partitions.back().k;
    }
    if (clusters > limits::kPoolClusters) {
        throw InputError(phrase("The pool has {} clusters in all; the limit is {}.", grouped(clusters),
                                grouped(limits::kPoolClusters)),
                         "limit");
    }
    signatureOfRow_ = patternsOf(labelings, context);
    Rows cells;
    cells.reserve(members.size() * clusterCount(signatureOfRow_));
    std::vector<double> weights;
    for (std::size_t row = 0; row < signatureOfRow_.size(); ++row) {
        if (signatureOfRow_[row] == countOf(weights)) {
            weights.push_back(0);
            for (std::size_t place = 0; place < order.size(); ++place) {
                const auto label = labelings[order[place]][row];
                cells.push_back(label == kNoLabel ? clusters : partitions[place].firstCluster + label);
            }
        }
        ++weights[signatureOfRow_[row]];
    }
    signatures_ = Signatures(std::move(partitions), std::move(cells), std::move(weights));
}

Labels Pool::expand(const Labels& bySignature) const { return gather(bySignature, signatureOfRow_); }

Agreement Pool::agreementOfRows(const Labels& byRow) const {
    // A signature for each pair of signature and label that occurs.
    const Rows pairs = patternsOf({signatureOfRow_, byRow}, {});
    Rows signatures;
    Labels labels;
    std::vector<double> weights;
    for (std::size_t row = 0; row < pairs.size(); ++row) {
        if (pairs[row] == countOf(weights)) {
            signatures.push_back(signatureOfRow_[row]);
            labels.push_back(byRow[row]);
            weights.push_back(0);
        }
        ++weights[pairs[row]];
    }
    return signatures_.pick(signatures, std::move(weights)).agreementOf(labels);
}

const Eigen::MatrixXd& Pool::overlaps(const RunContext& context) const {
    return overlaps_.get([&] { return signatures_.overlaps(context); });
}

const Coarse& Pool::coarse(const RunContext& context) const {
    return coarse_.get([&] { return coarsen(signatures_, signatures_.count() > 100'000 ? 1000 : 2000, context); });
}

Eigen::MatrixXd Pool::memberAris(const RunContext& context) const {
    Eigen::MatrixXd aris(signatures_.memberCount(), signatures_.memberCount());
    for (int a = 0; a < aris.rows(); ++a) {
        for (int b = 0; b <= a; ++b)
            aris(a, b) = aris(b, a) = adjustedRand(signatures_.between(overlaps(context), a, b));
    }
    return aris;
}

}  // namespace tessera
