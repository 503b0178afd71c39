#pragma once

#include <span>

#include "core/base/types.h"

// Missing values are left out of each; with none left, the answer is kMissing.
namespace tessera {

struct Moments {
    Index count = 0;
    double mean = kMissing;
    /// With divisor n.
    double deviation = kMissing;
    double skewness = 0;
    double min = kMissing;
    double max = kMissing;
};

Moments momentsOf(std::span<const double> values);
double sumOf(std::span<const double> values);
std::vector<double> sortedValues(std::span<const double> values);
/// The places of the values from the lowest up; ties keep their order. None may be missing.
Rows orderOfValues(std::span<const float> values);
/// Interpolates between neighbours, as spreadsheets do.
double quantile(std::span<const double> sorted, double share);
double medianOf(const std::vector<double>& values);

}  // namespace tessera
