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
                             .expert = true,
                             .tuned = true};

Clusterer gmmClusterer();

}  // namespace tessera
