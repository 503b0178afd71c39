#pragma once

#include "core/cluster/clusterer.h"

namespace tessera {

inline const Param kSpectralAnchors{
    .key = "spectral.anchors",
    .label = "Spectral: anchors",
    .help = "How many typical rows stand for all. More follow finer shapes, and take longer.",
    .kind = ParamKind::Integer,
    .fallback = "1000",
    .min = 50,
    .max = 3000,
    .expert = true,
    .tuned = true};
inline const Param kSpectralNeighbours{.key = "spectral.neighbours",
                                       .label = "Spectral: neighbours",
                                       .help = "How many anchors each row is linked to.",
                                       .kind = ParamKind::Integer,
                                       .fallback = "6",
                                       .min = 2,
                                       .max = 50,
                                       .expert = true,
                                       .tuned = true};

/// U-SPEC (Huang et al. 2020): rows are linked to their nearest anchors, and that graph is cut. Linear in the rows.
Clusterer spectralClusterer();

}  // namespace tessera
