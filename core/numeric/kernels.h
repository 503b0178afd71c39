#pragma once

#include <span>

#include "core/base/types.h"

// The SIMD inner loops, dispatched at run time to the best instruction set. Each takes tiles: kTile rows, stored
// column by column. An output with an entry for each row must be padded to whole tiles.
namespace tessera::kernels {

inline constexpr Index kTile = 64;

template <class Real>
struct TileRange {
    const Real* data = nullptr;
    Index tiles = 0;
    int dimensions = 0;
};

/// Each row's nearest of the centres, which lie row by row; a tie goes to the first.
void nearest(TileRange<float> points, std::span<const float> centres, std::int32_t* labels, float* squaredDistances);

/// Each row's squared distance to the nearest of the centres.
void leastDistances(TileRange<float> points, std::span<const float> centres, float* squaredDistances);
void leastDistances(TileRange<double> points, std::span<const double> centres, double* squaredDistances);

/// The positions of the least values, ascending. `values` is padded with infinity.
void leastFew(std::span<const float> values, std::span<std::int32_t> positions, std::span<float> least);

/// Sums each row of one tile's distances to the `others`, which lie row by row, and adds that to each of these
/// `columns` of the tile `sums`. Unless `credits` is null, it also adds to each of the others its distances to the
/// tile's rows.
void sumDistances(const float* tile, int dimensions, std::span<const float> others,
                  std::span<const std::int32_t> columns, float* sums, float* credits);

/// A step of Prim's algorithm: lowers `reach` to max(distance, core, ownCore) where that is less, notes `own` as the
/// source there, and gives the position of the least reach.
Index relax(std::span<const float> distances, const float* cores, float ownCore, std::int32_t own, float* reach,
            std::int32_t* sources);

/// Floats for a Gaussian: a scalar, a vector and a lower triangle, row by row.
constexpr Index gaussianSize(Index dimensions) { return 1 + dimensions + dimensions * (dimensions + 1) / 2; }

/// One step of expectation and maximisation. Each of `gaussians` is its log weight and constant, its mean and its
/// inverse Cholesky factor. `moments` gains each one's mass, and first and second moments about that mean. Gives the
/// log-likelihood. `weights` are zero for padding.
double mixtureStep(TileRange<float> points, const float* weights, std::span<const float> gaussians,
                   std::int32_t* labels, std::span<double> moments);

}  // namespace tessera::kernels
