#include "core/cluster/cluster_feature.h"

namespace tessera {

LikelihoodSpace::LikelihoodSpace(const Dataset& data) : data_(data) {
    for (const FeatureBlock& block : data.features) {
        if (block.categorical) {
            categories_.push_back(block);
            levels_ += block.columns;
            continue;
        }
        for (Index column = block.firstColumn; column < block.firstColumn + block.columns; ++column) {
            const Eigen::ArrayXd values = data.points.col(column).cast<double>();
            const double mean = values.mean();
            if (values.maxCoeff() > values.minCoeff())
                numbers_.push_back({column, mean, 1 / std::sqrt((values - mean).square().mean())});
        }
    }
    information_.resize(categories_.empty() ? 0 : rows() + 2);
    for (std::size_t n = 1; n < information_.size(); ++n) information_[n] = toReal(n) * std::log(toReal(n));
}

void LikelihoodSpace::load(Index row, ClusterFeature& feature) const {
    const Index numbers = std::ssize(numbers_);
    feature.count = 1;
    feature.cost = 0;
    feature.sums.setZero(2 * numbers + levels_);
    for (Index i = 0; i < numbers; ++i) {
        feature.sums[i] = (data_.points(row, numbers_[i].column) - numbers_[i].mean) * numbers_[i].scale;
        feature.sums[numbers + i] = feature.sums[i] * feature.sums[i];
    }
    Index first = 2 * numbers;
    for (const FeatureBlock& block : categories_) {
        Index level = 0;
        data_.points.row(row).segment(block.firstColumn, block.columns).maxCoeff(&level);
        feature.sums[first + level] = 1;
        first += block.columns;
    }
}

double LikelihoodSpace::jointCost(const ClusterFeature& a, const ClusterFeature& b) const {
    const Index numbers = std::ssize(numbers_);
    const double count = a.count + b.count;
    const double share = 1 / count;
    // Numbers are standardised, so the variance over all rows is 1. One logarithm serves many of them.
    double logs = 0;
    double product = 1;
    for (Index i = 0; i < numbers; ++i) {
        const double mean = (a.sums[i] + b.sums[i]) * share;
        product *= 1 + (a.sums[numbers + i] + b.sums[numbers + i]) * share - mean * mean;
        if (product > 1e200) logs += std::log(std::exchange(product, 1));
    }
    double cost = numbers > 0 ? count / 2 * (logs + std::log(product)) : 0;
    if (categories_.empty()) return cost;
    cost += toReal(categories_.size()) * information_[static_cast<Index>(count)];
    for (Index i = 2 * numbers; i < a.sums.size(); ++i) cost -= information_[static_cast<Index>(a.sums[i] + b.sums[i])];
    return cost;
}

void LikelihoodSpace::absorb(ClusterFeature& into, const ClusterFeature& other) const {
    into.cost = jointCost(into, other);
    into.count += other.count;
    into.sums += other.sums;
}

}  // namespace tessera
