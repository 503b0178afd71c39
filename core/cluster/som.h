#pragma once

#include "core/cluster/clusterer.h"

namespace tessera {

/// Each point's nearest unit of a self-organising map. Unit u sits in row u / columns and column u % columns of the
/// grid.
Labels trainSom(const Points& points, int rows, int columns, Seed seed, const RunContext& context);

Clusterer somClusterer();

}  // namespace tessera
