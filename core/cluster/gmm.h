#pragma once

#include "core/cluster/clusterer.h"

namespace tessera {

inline const Param kGmmFloor{.key = "gmm.floor",
                             .label = "Gaussian mixture: least variance",
                             .help = "Added to every group's variance, so that none collapses onto equal values.",
                             .kind = ParamKind::Real,
                             .fallback = "0.000001",
                             .min = 1e-9,
                             .max = 1,
                             .expert = true};

struct Mixture {
    Labels labels;
    /// The mean over the rows.
    double logLikelihood = 0;
};

/// A full-covariance Gaussian mixture by EM, from k-means. `floor` is a share of the columns' mean variance. Above
/// 100,000 rows it converges on a sample first, and then on all rows.
Mixture fitMixture(const Points& points, int k, double floor, Seed seed, const RunContext& context);

Clusterer gmmClusterer();

}  // namespace tessera
