#pragma once

#include <span>

#include "core/base/context.h"
#include "core/numeric/points.h"

namespace tessera {

struct Nearest {
    Labels centre;
    std::vector<float> squaredDistance;
};

/// Each row's nearest row of `centres`; a tie goes to the first.
Nearest nearestCentres(const Points& points, const Points& centres, const RunContext& context);

/// A row for each of the k clusters; zeros for an empty one. Rows without a label are left out.
Points clusterMeans(const Points& points, const Labels& labels, int k, std::span<const double> weights = {});

}  // namespace tessera
