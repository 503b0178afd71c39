#pragma once

#include "core/base/context.h"
#include "core/numeric/points.h"

namespace tessera {

/// Each labelling's exact silhouette for each row, from one pass over the pairs of rows. NaN for a row without a label,
/// and for all rows where there are fewer than two clusters.
std::vector<std::vector<float>> silhouettesByRow(const Points& points, std::span<const Labels> labelings,
                                                 const RunContext& context);

}  // namespace tessera
