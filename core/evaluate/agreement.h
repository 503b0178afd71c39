#pragma once

#include "core/numeric/points.h"

namespace tessera {

/// How many rows each cluster of `a` (a row) shares with each cluster of `b` (a column). Rows that lack either label
/// are left out.
Eigen::MatrixXd contingency(const Labels& a, const Labels& b, Weights weights = {});

/// The adjusted Rand index from counts of pairs: together in both partitions, in each, and all pairs. Two partitions
/// that are both one cluster, or both all singletons, are equal and score 1.
inline double adjustedRand(double togetherInBoth, double togetherInA, double togetherInB, double pairs) {
    const double excess = togetherInBoth * pairs - togetherInA * togetherInB;
    const double most = (togetherInA * (pairs - togetherInB) + togetherInB * (pairs - togetherInA)) / 2;
    return most > 0 ? excess / most : 1;
}
double adjustedRand(const Eigen::MatrixXd& contingency);
double adjustedRand(const Labels& a, const Labels& b);

/// Of the shares that the counts make, in nats.
double entropyOf(const Eigen::MatrixXd& counts);

enum class NmiScale : std::uint8_t { Largest, Geometric };
double normalisedMutualInformation(const Eigen::MatrixXd& contingency, NmiScale scale);

/// The Jaccard index of each row's cluster with each column's.
Eigen::MatrixXd jaccard(const Eigen::MatrixXd& contingency);

}  // namespace tessera
