#pragma once

#include "core/base/random.h"
#include "core/numeric/points.h"

namespace tessera {

/// Structureless data of the same size: one bell-shaped cloud with the same correlations, in which each measurement has
/// the same skew, and each other column the same values.
Dataset structureless(const Dataset& data, Seed seed);

}  // namespace tessera
