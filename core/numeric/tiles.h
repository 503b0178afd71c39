#pragma once

#include "core/numeric/kernels.h"
#include "core/numeric/points.h"

namespace tessera {

using kernels::kTile;

/// A copy of a matrix in the kernels' layout, padded with rows of zeros.
template <class Real>
class Tiles {
public:
    explicit Tiles(const Eigen::MatrixX<Real>& matrix)
        : rows_(matrix.rows()),
          dimensions_(toInt(matrix.cols())),
          values_(Eigen::VectorX<Real>::Zero(padded() * dimensions_)) {
        for (Index row = 0; row < rows_; row += kTile) {
            for (int column = 0; column < dimensions_; ++column) {
                std::copy_n(&matrix(row, column), std::min(kTile, rows_ - row), &at(row, column));
            }
        }
    }

    Index rows() const { return rows_; }
    Index padded() const { return (rows_ + kTile - 1) / kTile * kTile; }
    int dimensions() const { return dimensions_; }
    Real& at(Index row, int column) { return values_[offset(row, column)]; }
    Real at(Index row, int column) const { return values_[offset(row, column)]; }

    /// `begin` is a multiple of kTile.
    kernels::TileRange<Real> range(Index begin, Index end) const {
        return {values_.data() + begin * dimensions_, (end - begin + kTile - 1) / kTile, dimensions_};
    }
    kernels::TileRange<Real> all() const { return range(0, rows_); }

private:
    Index offset(Index row, int column) const { return (row / kTile * dimensions_ + column) * kTile + row % kTile; }

    Index rows_;
    int dimensions_;
    Eigen::VectorX<Real> values_;
};

/// The entries row by row, as the kernels take centres.
template <class Matrix>
auto rowByRow(const Matrix& matrix) {
    using Real = typename Matrix::Scalar;
    std::vector<Real> values(matrix.size());
    Eigen::Map<Eigen::MatrixX<Real>>(values.data(), matrix.cols(), matrix.rows()) = matrix.transpose();
    return values;
}

}  // namespace tessera
