#pragma once

#include "core/base/types.h"

// The E-step of latent classes, in SIMD over the classes. Every table has a column of `width` floats, the classes
// padded to a multiple of kClassLanes, for each of its entries. A state is a class with a value of the factor.
namespace tessera::kernels {

inline constexpr int kClassLanes = 8;

struct ExpectationInput {
    Index patterns = 0;
    int items = 0;
    int width = 0;
    int factorValues = 0;

    // As in Responses.
    const std::int32_t* cells = nullptr;
    const float* weights = nullptr;
    const std::int32_t* blankItems = nullptr;
    const std::int32_t* blankEnds = nullptr;

    /// By cell; a blank's are 0.
    const float* logOdds = nullptr;
    const float* pulls = nullptr;
    const float* factor = nullptr;
    /// By state: its log chance less all items' log totals, and far below 0 for padding.
    const float* priors = nullptr;
    /// By item and state.
    const float* logTotals = nullptr;
};

/// The first four are added to.
struct ExpectationOutput {
    /// The rows expected in each cell and class, and the sum of their factor.
    float* counts = nullptr;
    float* factorSums = nullptr;
    /// The rows expected in each state; and by item, those among them that left it blank.
    float* states = nullptr;
    float* blankStates = nullptr;
    /// By pattern: its chance of each class, its expected factor and its log-likelihood.
    float* chances = nullptr;
    float* factors = nullptr;
    float* logLikelihoods = nullptr;
};

void expectClasses(const ExpectationInput& input, const ExpectationOutput& output);

}  // namespace tessera::kernels
