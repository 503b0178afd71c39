#pragma once

#include "core/cluster/clusterer.h"

namespace tessera {

/// A self-organising map. Unit u sits in row u / columns and column u % columns of the grid.
struct Som {
    int rows = 0;
    int columns = 0;
    Points units;
    /// Each point's nearest unit.
    Labels labels;
    /// The mean distance from a point to its unit.
    double quantisationError = 0;
};

Som trainSom(const Points& points, int rows, int columns, Seed seed, const RunContext& context);
/// On the squarest grid with that many units.
Som trainSom(const Points& points, int units, Seed seed, const RunContext& context);

Clusterer somClusterer();

}  // namespace tessera
