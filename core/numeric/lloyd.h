#pragma once

#include "core/base/context.h"
#include "core/base/random.h"
#include "core/numeric/points.h"

namespace tessera {

struct KMeansOptions {
    int k = 2;
    int starts = 10;
    int iterations = 300;
    Seed seed = 0;
    Weights weights;
    /// Stops when the centres' squared moves add up to less than this share of a column's mean variance.
    double tolerance = 1e-4;
};

struct KMeansFit {
    Points centres;
    Labels labels;
    double inertia = 0;
};

/// The best of several k-means++ starts. Above 100,000 rows (fewer, with over 20 columns) the starts run on a weighted
/// sample, and the best of them is finished on all rows. With fewer than k distinct rows it returns fewer centres.
KMeansFit kMeans(const Points& points, const KMeansOptions& options, const RunContext& context);

/// Lloyd's iterations from the given centres.
KMeansFit refineCentres(const Points& points, Points centres, const KMeansOptions& options, const RunContext& context);

}  // namespace tessera
