#pragma once

#include <optional>

#include "core/numeric/points.h"

namespace tessera {

/// Largest value first; a column of `vectors` for each, with its largest entry positive.
struct Eigenpairs {
    Eigen::VectorXd values;
    Eigen::MatrixXd vectors;
};

Eigenpairs symmetricEigenpairs(const Eigen::MatrixXd& matrix);

/// The inverse of the lower factor L with L Lᵀ = matrix, if the matrix is positive definite.
std::optional<Eigen::MatrixXd> inverseCholesky(const Eigen::MatrixXd& matrix);

Eigen::MatrixXd covarianceOf(const Points& points);
/// 0 for a column that does not vary.
Eigen::MatrixXd correlationsOf(const Points& points);

/// Without flat axes, and where more than `most` columns are left, that many principal scores.
Dataset inFewerColumns(const Dataset& data, int most);

/// The same distances in fewer columns, where many depend on the others, as the levels of categories do.
Points withoutFlatAxes(const Points& points);
/// The centred points on up to `count` principal axes.
Points principalScores(const Points& points, int count);

}  // namespace tessera
