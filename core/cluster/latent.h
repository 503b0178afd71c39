#pragma once

#include "core/cluster/clusterer.h"

namespace tessera {

inline const Param kLatentPlain{
    .key = "latent.plain",
    .label = "Latent classes: the classical model",
    .help = "Every answer is a category of its own, no column is set aside, and nothing moves together within a class.",
    .kind = ParamKind::Flag,
    .expert = true};

/// Classes are sought among this many rows, and among more for the classical model, whose likelihood is compared.
inline constexpr Index kLatentRows = 6'000;
inline constexpr Index kClassicalLatentRows = 50'000;
inline constexpr int kMostLatentClasses = 12;

/// Fewer than kLatentRows where there are many inputs.
Index latentRowsFor(const Dataset& data);

Clusterer latentClusterer();

}  // namespace tessera
