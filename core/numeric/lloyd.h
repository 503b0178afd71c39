#pragma once

#include <span>

#include "core/base/context.h"
#include "core/base/random.h"
#include "core/numeric/points.h"

namespace tessera {

struct KMeansOptions {
    int k = 2;
    int starts = 10;
    int iterations = 300;
    Seed seed = 0;
    /// How many objects each row stands for; empty for one each.
    std::span<const double> weights;
};

struct KMeansFit {
    Points centres;
    Labels labels;
    double inertia = 0;
};

/// The best of several k-means++ starts. With fewer than k distinct rows it returns fewer centres.
KMeansFit kMeans(const Points& points, const KMeansOptions& options, const RunContext& context);

/// Lloyd's iterations from the given centres.
KMeansFit refineCentres(const Points& points, Points centres, const KMeansOptions& options, const RunContext& context);

}  // namespace tessera
