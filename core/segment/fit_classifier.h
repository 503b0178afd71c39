#pragma once

#include "core/segment/finding.h"

namespace tessera {

/// A model that gives at least this share of a solution's rows their own segment stands for it.
inline constexpr double kFaithful = 0.99;

struct ClassifierRequest {
    bool centroidsOnly = false;
    /// A segment that wins less than this share of the rows is given up.
    double minShare = 0;
    Seed seed = 0;
};

/// The simplest that is faithful to the labels: centroids, a vote of the finding's members, or more prototypes. Failing
/// that, the closest.
Classifier fitClassifier(const Dataset& data, const Labels& labels, const Finding& finding,
                         const ClassifierRequest& request, const RunContext& context);

}  // namespace tessera
