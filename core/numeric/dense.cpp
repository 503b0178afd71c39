#include "core/numeric/dense.h"

#define ARMA_DONT_USE_WRAPPER
#define ARMA_DONT_USE_OPENMP
#define ARMA_DONT_USE_BLAS
#define ARMA_DONT_USE_HDF5
#define ARMA_WARN_LEVEL 0  // NOLINT(modernize-macro-to-enum)
#include <armadillo>
#include <mutex>

#include "core/base/error.h"
#include "core/base/limits.h"
#include "core/base/parallel.h"

namespace tessera {
namespace {

/// A single-threaded BLAS need not be safe to call from two threads. OpenBLAS also waits forever if it cannot map its
/// buffer, so the first call makes sure that it can.
std::unique_lock<std::mutex> lockLapack() {
    static std::mutex mutex;
    static bool hasBuffer = false;
    std::unique_lock lock(mutex);
    if (!hasBuffer) limits::requireMemory(200 << 20, phrase("The study"));
    hasBuffer = true;
    return lock;
}

arma::mat toArmadillo(const Eigen::MatrixXd& matrix) {
    return arma::symmatl(arma::mat(matrix.data(), matrix.rows(), matrix.cols()));
}

Eigen::MatrixXd toEigen(const arma::mat& matrix) {
    return Eigen::MatrixXd::Map(matrix.memptr(), static_cast<Index>(matrix.n_rows), static_cast<Index>(matrix.n_cols));
}

}  // namespace

Eigenpairs symmetricEigenpairs(const Eigen::MatrixXd& matrix) {
    arma::vec values;
    arma::mat vectors;
    if (const auto lock = lockLapack(); !arma::eig_sym(values, vectors, toArmadillo(matrix))) {
        throw InputError(phrase("The values are too extreme to decompose. Cap or rescale them."), "method-failed");
    }
    Eigenpairs pairs{toEigen(values).reverse(), toEigen(vectors).rowwise().reverse()};
    for (auto vector : pairs.vectors.colwise()) {
        if (-vector.minCoeff() > vector.maxCoeff()) vector *= -1;
    }
    return pairs;
}

std::optional<Eigen::MatrixXd> inverseCholesky(const Eigen::MatrixXd& matrix) {
    arma::mat factor;
    if (const auto lock = lockLapack(); !matrix.allFinite() || !arma::chol(factor, toArmadillo(matrix), "lower"))
        return std::nullopt;
    return toEigen(factor).triangularView<Eigen::Lower>().solve(
        Eigen::MatrixXd::Identity(matrix.rows(), matrix.cols()));
}

Eigen::MatrixXd covarianceOf(const Points& points) {
    constexpr Index kRowsPerTask = 8192;
    const Eigen::RowVectorXf means = points.colwise().mean();
    const auto lowerProducts = [&](Index begin, Index end) {
        const Points centred = points.middleRows(begin, end - begin).rowwise() - means;
        Eigen::MatrixXf products = Eigen::MatrixXf::Zero(points.cols(), points.cols());
        products.selfadjointView<Eigen::Lower>().rankUpdate(centred.transpose());
        return products;
    };
    Eigen::MatrixXd sum = Eigen::MatrixXd::Zero(points.cols(), points.cols());
    for (const Eigen::MatrixXf& products : mapBlocks(points.rows(), kRowsPerTask, {}, lowerProducts))
        sum += products.cast<double>() / toReal(points.rows());
    return sum.selfadjointView<Eigen::Lower>();
}

Eigen::MatrixXd correlationsOf(const Points& points) {
    const Eigen::MatrixXd covariance = covarianceOf(points);
    const Eigen::VectorXd scales = (covariance.diagonal().array() + 1e-30).rsqrt();
    return scales.asDiagonal() * covariance * scales.asDiagonal();
}

Dataset inFewerColumns(const Dataset& data, int most) {
    Points points = withoutFlatAxes(data.points);
    if (points.cols() > most) points = principalScores(points, most);
    return points.cols() < data.points.cols() ? Dataset::numeric(std::move(points)) : data;
}

Points withoutFlatAxes(const Points& points) {
    constexpr Index kFewestWorthIt = 16;
    constexpr Index kMostColumns = 300;
    constexpr double kFlatShare = 1e-7;
    constexpr double kMostKept = 0.8;
    if (points.cols() < kFewestWorthIt || points.cols() > kMostColumns) return points;
    const Eigenpairs axes = symmetricEigenpairs(covarianceOf(points));
    const Index kept = (axes.values.array() > kFlatShare * axes.values.sum()).count();
    if (kept == 0 || toReal(kept) > kMostKept * toReal(points.cols())) return points;
    return (points.rowwise() - points.colwise().mean()) * axes.vectors.leftCols(kept).cast<float>();
}

Points principalScores(const Points& points, int count) {
    if (points.rows() < points.cols()) {
        // The rows' products have the same axes as the columns', and are fewer.
        const Eigen::MatrixXd centred = (points.rowwise() - points.colwise().mean()).cast<double>();
        const Eigenpairs pairs = symmetricEigenpairs(centred * centred.transpose());
        const Index kept = std::min<Index>(count, points.rows());
        return (pairs.vectors.leftCols(kept) * pairs.values.head(kept).cwiseMax(0).cwiseSqrt().asDiagonal())
            .cast<float>();
    }
    const Points axes =
        symmetricEigenpairs(covarianceOf(points)).vectors.leftCols(std::min<Index>(count, points.cols())).cast<float>();
    return (points.rowwise() - points.colwise().mean()) * axes;
}

}  // namespace tessera
