#pragma once

#include <cmath>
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

/// Keeps what rounding loses, so that a ledger of millions of lines still adds up to the cent.
class CompensatedSum {
public:
    void add(double value) {
        if (std::isnan(value)) return;
        const double next = sum_ + value;
        lost_ += std::abs(sum_) >= std::abs(value) ? (sum_ - next) + value : (value - next) + sum_;
        sum_ = next;
    }
    double total() const { return sum_ + lost_; }

private:
    double sum_ = 0;
    double lost_ = 0;
};

double sumOf(std::span<const double> values);
/// None may be missing.
void sortValues(std::span<double> values);
std::vector<double> sortedValues(std::span<const double> values);
/// Two labels as one number, which sorts by the first.
inline std::uint64_t pairOf(std::int32_t first, std::int32_t second) {
    return static_cast<std::uint64_t>(first) << 32 | static_cast<std::uint32_t>(second);
}
inline std::int32_t firstOf(std::uint64_t pair) { return static_cast<std::int32_t>(pair >> 32); }
inline std::int32_t secondOf(std::uint64_t pair) { return static_cast<std::int32_t>(pair); }
/// In order, and each once.
std::vector<std::uint64_t> distinctPairs(std::vector<std::uint64_t> pairs);

/// The places of the values from the lowest up; ties keep their order. None may be missing.
Rows orderOfValues(std::span<const float> values);
/// Interpolates between neighbours, as spreadsheets do.
double quantile(std::span<const double> sorted, double share);
double medianOf(const std::vector<double>& values);

}  // namespace tessera
