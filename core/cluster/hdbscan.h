#pragma once

#include "core/cluster/clusterer.h"

namespace tessera {

inline const Param kHdbscanPlaceNoise{
    .key = "hdbscan.place_noise",
    .label = "HDBSCAN: place outlying rows",
    .help = "Gives rows in sparse regions the group that they hang on, in place of none.",
    .kind = ParamKind::Flag,
    .expert = true,
    .tuned = true};

/// HDBSCAN is quadratic, so it works on this many rows at most; the others follow their nearest.
inline constexpr Index kHdbscanRows = 20'000;

/// Campello, Moulavi and Sander 2013. Given k, it makes the k - 1 highest splits of the condensed tree.
Clusterer hdbscanClusterer();

}  // namespace tessera
