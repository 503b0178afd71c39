#pragma once

#include <Eigen/Core>

#include "core/base/types.h"

namespace tessera {

/// A row for each object. Column-major floats, so that a SIMD register holds one column of several rows.
/// Whoever makes one centres and scales it in double precision first: kernels assume finite values of moderate size.
using Points = Eigen::MatrixXf;

/// The adjacent columns that encode one input. A category's are one-hot: its level is the row's largest column.
struct FeatureBlock {
    Index firstColumn = 0;
    Index columns = 1;
    bool categorical = false;
};

/// Points that remember which columns belong together.
struct Dataset {
    Points points;
    std::vector<FeatureBlock> features;

    /// Each column is a number of its own.
    static Dataset numeric(Points points) {
        Dataset data{std::move(points), {}};
        for (Index column = 0; column < data.points.cols(); ++column) data.features.push_back({column, 1, false});
        return data;
    }
};

}  // namespace tessera
