#pragma once

#include "core/numeric/points.h"

namespace tessera {

/// What TwoStep remembers of a group of rows.
struct ClusterFeature {
    double count = 0;
    /// Each number's sum, then each number's sum of squares, then each category level's count.
    Eigen::ArrayXd sums;
    /// The group's negative log-likelihood, up to a constant.
    double cost = 0;
};

/// TwoStep's log-likelihood distance on a data set. Rescaling a column does not change it.
class LikelihoodSpace {
public:
    explicit LikelihoodSpace(const Dataset& data);

    /// Fills `feature` in place, since it is called for every row.
    void load(Index row, ClusterFeature& feature) const;
    double distance(const ClusterFeature& a, const ClusterFeature& b) const {
        return jointCost(a, b) - a.cost - b.cost;
    }
    void absorb(ClusterFeature& into, const ClusterFeature& other) const;

    Index rows() const { return data_.points.rows(); }
    /// For each cluster.
    double parameters() const { return toReal(2 * numbers_.size() + levels_ - categories_.size()); }

private:
    struct Number {
        Index column = 0;
        double mean = 0;
        double scale = 1;
    };

    double jointCost(const ClusterFeature& a, const ClusterFeature& b) const;

    const Dataset& data_;
    std::vector<Number> numbers_;
    std::vector<FeatureBlock> categories_;
    Index levels_ = 0;
    /// n ln n.
    std::vector<double> information_;
};

}  // namespace tessera
