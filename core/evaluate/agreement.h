#pragma once

#include <span>

#include "core/numeric/points.h"

namespace tessera {

/// How many rows each cluster of `a` (a row) shares with each cluster of `b` (a column). Rows that lack either label
/// are left out. `weights` says how many objects each row stands for; empty for one each.
Eigen::MatrixXd contingency(const Labels& a, const Labels& b, std::span<const double> weights = {});

/// The adjusted Rand index from counts of pairs: together in both partitions, in each, and all pairs.
double adjustedRand(double togetherInBoth, double togetherInA, double togetherInB, double pairs);
double adjustedRand(const Eigen::MatrixXd& contingency);
double adjustedRand(const Labels& a, const Labels& b);

enum class NmiScale : std::uint8_t { Largest, Geometric };
double normalisedMutualInformation(const Eigen::MatrixXd& contingency, NmiScale scale);

/// The Jaccard index of each row's cluster with each column's.
Eigen::MatrixXd jaccard(const Eigen::MatrixXd& contingency);

}  // namespace tessera
