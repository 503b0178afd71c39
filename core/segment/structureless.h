#pragma once

#include "core/base/random.h"
#include "core/numeric/points.h"

namespace tessera {

enum class Margins : std::uint8_t {
    /// Every input has just the values that it had, so that only what they do together is gone.
    Same,
    /// A measurement keeps its skew and its flatness, and loses its humps.
    Smoothed
};

/// One population with the same correlations and blanks: a Gaussian copula.
Dataset structureless(const Dataset& data, Margins margins, Seed seed);

}  // namespace tessera
