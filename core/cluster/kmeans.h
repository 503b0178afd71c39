#pragma once

#include "core/cluster/clusterer.h"

namespace tessera {

inline const Param kKMeansStarts{.key = "kmeans.starts",
                                 .label = "k-means: starts",
                                 .help = "How often to start afresh; the tightest result is kept.",
                                 .kind = ParamKind::Integer,
                                 .fallback = "10",
                                 .min = 1,
                                 .max = 200,
                                 .expert = true,
                                 .tuned = true};

Clusterer kMeansClusterer();

}  // namespace tessera
