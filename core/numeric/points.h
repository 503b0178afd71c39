#pragma once

#include <Eigen/Core>
#include <span>
#include <utility>

#include "core/base/types.h"

namespace tessera {

/// A row for each object. Column-major floats, so that a SIMD register holds one column of several rows.
/// Whoever makes one centres and scales it in double precision first: kernels assume finite values of moderate size.
using Points = Eigen::MatrixXf;

/// How many objects each row stands for; empty for one each.
using Weights = std::span<const double>;
inline double weightOf(Weights weights, Index row) { return weights.empty() ? 1 : weights[row]; }

Points pickRows(const Points& points, std::span<const std::int32_t> rows);
Points pickColumns(const Points& points, std::span<const std::int32_t> columns);

/// Counts no further than `enough`.
Index distinctRows(const Points& points, Index enough);

/// The adjacent columns that encode one input. A category's are one-hot: its level is the row's largest column.
struct FeatureBlock {
    Index firstColumn = 0;
    Index columns = 1;
    bool categorical = false;
    /// Where the levels form a scale, each column's place on it; missing for an answer such as "don't know".
    std::vector<double> ranks;
};

/// A row for each object and a column for each input, true where a value was missing and has been filled in.
using Blanks = Eigen::ArrayXX<bool>;

/// Points that remember which columns belong together.
struct Dataset {
    Points points;
    std::vector<FeatureBlock> features;
    /// Empty for none.
    Blanks blanks;

    /// The rows in which no number was filled in, if they are at least this share and not too few; otherwise all.
    Rows measuredRows(double share) const;

    /// Each column is a number of its own.
    static Dataset numeric(Points points);
    Dataset rows(std::span<const std::int32_t> rows) const;
    Dataset subspace(std::span<const std::int32_t> chosenFeatures) const;
};

}  // namespace tessera
