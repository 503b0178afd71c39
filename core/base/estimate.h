#pragma once

#include <span>

#include "core/base/types.h"

namespace tessera {

/// The standard errors to either side that hold 95% of a bell curve.
inline constexpr double kErrorsOfInterval = 1.959964;

/// A figure with its 95% interval.
struct Estimate {
    double value = kMissing;
    double low = kMissing;
    double high = kMissing;

    static Estimate around(double value, double error) {
        return {value, value - kErrorsOfInterval * error, value + kErrorsOfInterval * error};
    }
    double error() const { return (high - low) / (2 * kErrorsOfInterval); }
    Estimate times(double factor) const { return {value * factor, low * factor, high * factor}; }
};

/// Missing values are left out. Where all are 0 or 1 and `isRate`, the interval is Wilson's, which stays within those.
Estimate estimateMean(std::span<const double> values, bool isRate);

}  // namespace tessera
