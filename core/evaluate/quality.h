#pragma once

#include "core/base/context.h"
#include "core/numeric/points.h"

namespace tessera {

/// Each is kMissing for a labelling with fewer than two clusters.
struct Quality {
    double silhouette = kMissing;
    double calinskiHarabasz = kMissing;
    double daviesBouldin = kMissing;
};

/// Exact, from one pass over the pairs of rows for all the labelings together. Rows without a label are left out.
/// With a `sample`, the silhouette is of those rows alone.
std::vector<Quality> scoreLabelings(const Points& points, const std::vector<Labels>& labelings,
                                    const RunContext& context, const Rows& sample = {});

/// Calinski-Harabasz and Davies-Bouldin alone, in linear time.
Quality centroidQuality(const Points& points, const Labels& labels);

/// The share of the points' variance that lies between the clusters. Rows without a label explain nothing.
double explainedShare(const Points& points, const Labels& labels);

}  // namespace tessera
