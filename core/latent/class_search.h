#pragma once

#include "core/base/random.h"
#include "core/latent/class_fit.h"

namespace tessera {

struct ClassSearch {
    /// It goes on to `fewest` classes whatever the evidence, and beyond that while the evidence grows.
    int fewest = 1;
    int most = 1;
    /// The classical model has no factor, pools no item, and is fitted from random starts as well.
    bool classical = false;
    Seed seed = 0;
    /// From so many classes on, the search also ends with the first that adds less evidence than this for each row.
    int many = 0;
    double leastGainOfMany = -kInfinity;
};

/// The best fit that was found for each number of classes from 1 up, with a factor where that earns its parameters.
/// Classes are split one at a time, and then joined again, which mends most splits that were wrong.
std::vector<ClassFit> searchClasses(const Responses& responses, const ClassSearch& search, const RunContext& context);

/// The place of the one with the most evidence.
int bestOf(const std::vector<ClassFit>& fits);

/// Fully converged, and with idle items pooled unless it is classical.
ClassFit finished(ClassFit fit, const ClassSearch& search, const RunContext& context);

/// Each row's class, once a model that starts from the given classes has converged on these rows.
Labels refittedClasses(const Dataset& data, const Labels& start, bool withFactor, const RunContext& context);

}  // namespace tessera
