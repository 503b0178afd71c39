#pragma once

#include <optional>

#include "core/base/context.h"
#include "core/base/random.h"
#include "core/numeric/points.h"

namespace tessera {

/// For each row, its nearest centre and 1 - d₁/d₂, from the distances to the nearest two; and the mean of that.
struct Distinctness {
    Labels labels;
    double mean = 0;
};
Distinctness distinctnessOf(const Points& points, const Points& centres, const RunContext& context);

/// Round groups of measurements that touch or overlap, each around a peak of density.
struct Peaks {
    Labels labels;
    /// Finer divisions are clearly less distinct, as they are not along a ring or a line.
    bool prominent = false;
    /// They are so tight and far apart that a gap within one of them is chance.
    bool isolated = false;
};

/// The most distinct of 2 to 60 k-means clusters, if that is clearly more than chance gives. `measurements` has only
/// continuous columns, in random order.
std::optional<Peaks> findPeaks(const Dataset& measurements, double minShare, Seed seed, const RunContext& context);

}  // namespace tessera
