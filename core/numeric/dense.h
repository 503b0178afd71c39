#pragma once

#include <Eigen/Core>
#include <optional>

namespace tessera {

/// Largest value first; a column of `vectors` for each.
struct Eigenpairs {
    Eigen::VectorXd values;
    Eigen::MatrixXd vectors;
};

Eigenpairs symmetricEigenpairs(const Eigen::MatrixXd& matrix);

/// The lower factor L with L Lᵀ = matrix, if the matrix is positive definite.
std::optional<Eigen::MatrixXd> choleskyFactor(const Eigen::MatrixXd& matrix);

/// X with matrix · X = right, if the matrix is positive definite.
std::optional<Eigen::MatrixXd> solvePositiveDefinite(const Eigen::MatrixXd& matrix, const Eigen::MatrixXd& right);

}  // namespace tessera
