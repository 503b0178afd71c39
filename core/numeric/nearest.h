#pragma once

#include "core/base/context.h"
#include "core/numeric/tiles.h"

namespace tessera {

struct Nearest {
    Labels centre;
    std::vector<float> squaredDistance;
};

/// Each row's nearest row of `centres`; a tie goes to the first.
Nearest nearestCentres(const Tiles<float>& points, const Points& centres, const RunContext& context);
Labels nearestLabels(const Points& points, const Points& centres, const RunContext& context);

/// A row for each of the k clusters; zeros for an empty one. Rows without a label are left out.
Points clusterMeans(const Points& points, const Labels& labels, int k, Weights weights = {});

/// For each query, `count` neighbours from the nearest outwards: those of query q start at q * count.
struct Neighbours {
    int count = 0;
    Rows rows;
    std::vector<float> squaredDistances;
};

/// Exact, by trying every point: callers bound their number. A query that is among the points finds itself. `count` is
/// capped at the number of points.
Neighbours nearestNeighbours(const Points& points, const Points& queries, int count, const RunContext& context);

/// The commonest label among each query's neighbours; a tie goes to the nearer.
Labels neighbourVote(const Neighbours& neighbours, const Labels& labels);

}  // namespace tessera
