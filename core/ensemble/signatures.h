#pragma once

#include "core/base/context.h"
#include "core/base/random.h"
#include "core/numeric/points.h"

namespace tessera {

/// The adjusted Rand index of a labelling against the pool's members: its weighted mean and standard deviation.
struct Agreement {
    double mean = 0;
    double deviation = 0;
};

/// Rows with the same label in every member share a signature, which consensus methods treat as one weighted object.
/// Base clusters are numbered through all the members; the number after the last stands for a blank.
class Signatures {
public:
    struct Partition {
        int firstCluster = 0;
        int k = 0;
        /// Its share of the vote in mean agreement.
        double say = 0;
        /// Among the rows that it labels: all pairs, and those that it puts together.
        double pairs = 0;
        double together = 0;
    };

    Signatures() = default;
    /// `cells` holds each signature's cluster in each partition.
    Signatures(std::vector<Partition> partitions, Rows cells, std::vector<double> weights);

    int count() const { return countOf(weights_); }
    int memberCount() const { return countOf(partitions_); }
    int clusterCount() const { return countOf(clusterSizes_) - 1; }
    int blank() const { return clusterCount(); }
    bool hasBlanks() const { return clusterSizes_.back() > 0; }
    int largestK() const;
    double rows() const { return rows_; }
    const std::vector<Partition>& partitions() const { return partitions_; }
    const std::vector<double>& weights() const { return weights_; }
    const std::vector<double>& clusterSizes() const { return clusterSizes_; }
    std::span<const std::int32_t> operator[](Index signature) const {
        return std::span(cells_).subspan(signature * memberCount(), memberCount());
    }

    Labels labelsOf(int member) const;
    /// A value for each member as a value for each of its clusters, with 0 for the blank.
    std::vector<double> byCluster(const std::vector<double>& byMember) const;
    /// How many rows each base cluster (a row, the blank last) shares with each cluster of the labelling.
    Eigen::MatrixXd countsIn(const Labels& labels) const;
    /// How many rows each two base clusters share.
    Eigen::MatrixXd overlaps(const RunContext& context) const;
    /// The part of overlaps() between two members.
    Eigen::MatrixXd between(const Eigen::MatrixXd& overlaps, int a, int b) const;
    /// The sum of `votes` over the base clusters that hold both signatures.
    double sharedVotes(Index a, Index b, const std::vector<double>& votes) const;

    std::vector<double> arisOf(const Labels& labels) const;
    Agreement agreementOf(const Labels& labels) const { return summarise(arisOf(labels)); }
    Agreement summarise(std::span<const double> aris) const;

    /// About `size` signatures, drawn by weight and weighted to stand for all.
    Signatures sample(int size, Seed seed) const;
    Signatures pick(const Rows& signatures, std::vector<double> weights) const;

private:
    std::vector<Partition> partitions_;
    Rows cells_;
    std::vector<double> weights_;
    std::vector<double> clusterSizes_;
    double rows_ = 0;
};

/// A bounded number of signatures, for a method that is quadratic in them. Each of the others joins the most alike.
struct Coarse {
    Signatures groups;
    Rows groupOf;
    /// For the user; empty if nothing was merged.
    std::string note;
};

Coarse coarsen(const Signatures& signatures, int most, const RunContext& context);

}  // namespace tessera
