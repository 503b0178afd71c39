#pragma once

#include "core/predict/cuts.h"
#include "core/predict/targets.h"

namespace tessera {

/// A predictor of the goal, and its like without each fold.
struct CrossFit {
    /// Learnt from every row.
    Predictor predictor;
    /// Every row's estimate by the model that did not see fold f; and last, by the predictor.
    std::vector<Points> estimates;
    /// Each row's estimate by the model that did not see it.
    Points heldOut;
};

/// Gradient boosting (Friedman 2001) of small trees, for as many rounds as lower the held-out error.
CrossFit crossFit(const Points& points, const Cuts& cuts, const Targets& targets, const RunContext& context);

}  // namespace tessera
