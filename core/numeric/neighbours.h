#pragma once

#include "core/base/context.h"
#include "core/numeric/points.h"

namespace tessera {

/// For each query, `count` neighbours from the nearest outwards: those of query q start at q * count.
struct Neighbours {
    int count = 0;
    Rows rows;
    std::vector<float> squaredDistances;
};

/// Exact. A query that is itself among the points finds itself. `count` is capped at the number of points.
Neighbours nearestNeighbours(const Points& points, const Points& queries, int count, const RunContext& context);

}  // namespace tessera
