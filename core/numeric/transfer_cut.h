#pragma once

#include <Eigen/SparseCore>
#include <span>

#include "core/base/context.h"
#include "core/numeric/points.h"

namespace tessera {

/// Non-negative links from many objects (rows) to few anchors (columns).
using Links = Eigen::SparseMatrix<float, Eigen::RowMajor>;

/// The transfer cut's spectral embedding (Li, Wu and Chang 2012): a row for each object, and up to `dimensions`
/// columns from the leading eigenvector down. `weights` says how many objects each row stands for; empty for one each.
Points transferEmbedding(const Links& links, std::span<const double> weights, int dimensions,
                         const RunContext& context);

/// The first k columns with each row scaled to length 1, ready for k-means.
Points unitRows(const Points& embedding, int k);

}  // namespace tessera
