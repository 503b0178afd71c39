#pragma once

#include "core/choice/logit.h"

// A search engine returns the `top` flights with the lowest weighted sum of criteria; ties go by row order.
namespace tessera {

inline constexpr int kMostReturned = 100;

struct Returned {
    /// The summed booking probability of the flights returned.
    double probability = 0;
    bool coversBooking = false;
};

/// `scores` and `probabilities` have an entry for each alternative of all the sets.
Returned returnTop(const ChoiceSets& sets, Index group, const Eigen::VectorXd& scores,
                   const Eigen::VectorXd& probabilities, int top);

/// The weights, with 1 for the price, that return the most probability: the best of the starts, improved by coordinate
/// search with a fixed budget.
Eigen::VectorXd optimiseWeights(const ChoiceSets& sets, const Eigen::VectorXd& probabilities,
                                const std::vector<Eigen::VectorXd>& starts, int top, const RunContext& context);

}  // namespace tessera
