#include "core/evaluate/agreement.h"

#include "core/base/labels.h"

namespace tessera {
namespace {

double pairsWithin(const Eigen::MatrixXd& counts) { return (counts.array() * (counts.array() - 1)).sum() / 2; }

}  // namespace

double entropyOf(const Eigen::MatrixXd& counts) {
    const double total = counts.sum();
    double entropy = 0;
    for (const double count : counts.reshaped()) entropy -= count > 0 ? count / total * std::log(count / total) : 0;
    return entropy;
}

Eigen::MatrixXd contingency(const Labels& a, const Labels& b, Weights weights) {
    Eigen::MatrixXd counts = Eigen::MatrixXd::Zero(clusterCount(a), clusterCount(b));
    for (Index row = 0; row < std::ssize(a); ++row) {
        if (a[row] != kNoLabel && b[row] != kNoLabel) counts(a[row], b[row]) += weightOf(weights, row);
    }
    return counts;
}

double adjustedRand(const Eigen::MatrixXd& contingency) {
    const double total = contingency.sum();
    return adjustedRand(pairsWithin(contingency), pairsWithin(contingency.rowwise().sum()),
                        pairsWithin(contingency.colwise().sum()), total * (total - 1) / 2);
}

double adjustedRand(const Labels& a, const Labels& b) { return adjustedRand(contingency(a, b)); }

double normalisedMutualInformation(const Eigen::MatrixXd& contingency, NmiScale scale) {
    const double a = entropyOf(contingency.rowwise().sum());
    const double b = entropyOf(contingency.colwise().sum());
    const double divisor = scale == NmiScale::Largest ? std::max(a, b) : std::sqrt(a * b);
    return divisor > 0 ? std::max(0.0, a + b - entropyOf(contingency)) / divisor : 0;
}

Eigen::MatrixXd jaccard(const Eigen::MatrixXd& contingency) {
    const Eigen::MatrixXd either =
        ((-contingency).colwise() + contingency.rowwise().sum()).rowwise() + contingency.colwise().sum();
    return contingency.cwiseQuotient(either.cwiseMax(1e-300));
}

}  // namespace tessera
