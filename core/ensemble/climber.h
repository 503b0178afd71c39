#pragma once

#include "core/ensemble/signatures.h"

namespace tessera {

/// A labelling of the signatures with its contingency tables, so that the ARI of a move costs one step for each
/// member. It climbs on mean ARI less `caution` times its deviation.
class Climber {
public:
    /// Signatures without a label are placed where they fit best. No move takes a cluster below `minSize` rows.
    Climber(const Signatures& signatures, Labels labels, double minSize);

    const Labels& labels() const { return labels_; }
    int k() const { return countOf(sizes_); }
    Agreement agreement() const { return signatures_.summarise(aris_); }
    double score() const { return scoreOf(aris_); }
    bool meetsMinSize() const;
    void setCaution(double caution) { caution_ = caution; }

    /// Offers each signature its best move, and gives the gain.
    double sweep(const RunContext& context);
    /// Sweeps until nothing is gained, or until it is plain that the score will stay below `target`.
    void climb(const RunContext& context, double target = -kInfinity);

    void mergeBestPair();
    /// Gives its signatures to the other clusters.
    void dissolve(int cluster);
    void dissolveSmallClusters();
    /// Divides a cluster along a base cluster, drawn by how much it would gain. False if none can be divided.
    bool split(Random& random);
    /// Makes a cluster of the one signature that loses least by it.
    bool splitOffOne();

    /// The clusters that other signatures over the same members fit best.
    Labels extendTo(const Signatures& others, const RunContext& context);

private:
    /// Counts are handled several clusters at a time.
    static constexpr int kPacket = 8;
    using Packet = Eigen::Array<double, kPacket, 1>;

    void recount();
    void refreshSlopes();
    double scoreOf(std::span<const double> aris) const;
    double ariOf(int member, double together, double own) const;
    /// Each cluster's pull on a signature, by the score's slopes.
    void pulls(std::span<const std::int32_t> signature, double* out) const;
    int bestHome(std::span<const std::int32_t> signature, std::vector<double>& scratch) const;
    /// Leaves the ARIs after the move in trial_.
    double scoreAfterMove(int s, int to);
    void move(int s, int to);
    bool mayLeave(int s) const;

    const Signatures& signatures_;
    Labels labels_;
    double minSize_;
    double caution_ = 0;
    std::vector<double> sizes_;
    /// A row for each cluster, padded; a column for each base cluster, or for each member's labelled rows.
    Eigen::MatrixXd counts_;
    Eigen::MatrixXd labelled_;
    // For each member: pairs together in both, pairs together here, and the score's slopes in those two.
    std::vector<double> together_;
    std::vector<double> own_;
    std::vector<double> togetherSlope_;
    std::vector<double> ownSlope_;
    double slopeSum_ = 0;
    double ownSlopeSum_ = 0;
    std::vector<double> aris_;
    std::vector<double> trial_;
};

}  // namespace tessera
