#pragma once

#include "core/base/context.h"
#include "core/base/random.h"
#include "core/numeric/points.h"

namespace tessera {

/// A scoring model: a point belongs to the segment of its nearest prototype.
struct Prototypes {
    Points points;
    Labels segments;

    int k() const;
    bool areCentroids() const { return points.rows() == k(); }
    Labels assign(const Points& rows, const RunContext& context) const;
};

/// One centroid for each cluster where that reproduces the labels, or if `centroidsOnly`. Otherwise up to 256 means of
/// several rows each. Segments are numbered from the largest down; one that wins less than `minShare` of the rows is
/// given up.
Prototypes fitPrototypes(const Points& points, const Labels& labels, bool centroidsOnly, double minShare, Seed seed,
                         const RunContext& context);

/// The share of rows that keep their cluster, whatever its number.
double shareReproduced(const Labels& labels, const Labels& assigned);

/// How well two ways of placing new rows do on rows held out from them.
struct MappingAccuracy {
    double nearestCentroid = kMissing;
    double nearestNeighbours = kMissing;
};

MappingAccuracy compareMappings(const Points& points, const Labels& labels, const RunContext& context);

}  // namespace tessera
