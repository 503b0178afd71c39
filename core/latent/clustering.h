#pragma once

#include <memory>

#include "core/latent/class_fit.h"

namespace tessera {

/// Each row's cluster and, from a method that has one, the mixture that gives it.
struct Clustering {
    Labels labels;
    /// May be null.
    std::shared_ptr<const Mixture> mixture;
    double logLikelihood = kMissing;
    /// The places of the inputs in which the classes do not differ.
    Rows idle;
};

/// For the rows of `all`, which has the fit's items. Classes are numbered from the largest down, and one that is the
/// likeliest for no row is dropped.
Clustering clusteringOf(const ClassFit& fit, const Responses& all);

}  // namespace tessera
