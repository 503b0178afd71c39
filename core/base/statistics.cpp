#include "core/base/statistics.h"

#include <hwy/contrib/sort/vqsort.h>

#include <algorithm>
#include <bit>
#include <cmath>

namespace tessera {

double sumOf(std::span<const double> values) {
    CompensatedSum sum;
    for (const double value : values) sum.add(value);
    return sum.total();
}

Moments momentsOf(std::span<const double> values) {
    Moments moments{.min = kInfinity, .max = -kInfinity};
    double sum = 0;
    for (const double value : values) {
        if (std::isnan(value)) continue;
        ++moments.count;
        sum += value;
        moments.min = std::min(moments.min, value);
        moments.max = std::max(moments.max, value);
    }
    if (moments.count == 0) return {};
    const double count = toReal(moments.count);
    moments.mean = std::clamp(sum / count, moments.min, moments.max);
    // In units of the range, so that powers of huge values stay finite.
    const double range = moments.max - moments.min;
    const double unit = range > 0 ? 1 / range : 0;
    double squares = 0;
    double cubes = 0;
    for (const double value : values) {
        if (std::isnan(value)) continue;
        const double offset = (value - moments.mean) * unit;
        squares += offset * offset;
        cubes += offset * offset * offset;
    }
    moments.deviation = std::sqrt(squares / count) * range;
    if (squares > 0) moments.skewness = cubes / count / std::pow(squares / count, 1.5);
    return moments;
}

void sortValues(std::span<double> values) { hwy::Sorter()(values.data(), values.size(), hwy::SortAscending()); }

std::vector<double> sortedValues(std::span<const double> values) {
    std::vector<double> sorted(values.begin(), values.end());
    std::erase_if(sorted, [](double value) { return std::isnan(value); });
    sortValues(sorted);
    return sorted;
}

std::vector<std::uint64_t> distinctPairs(std::vector<std::uint64_t> pairs) {
    hwy::Sorter()(pairs.data(), pairs.size(), hwy::SortAscending());
    pairs.erase(std::ranges::unique(pairs).begin(), pairs.end());
    return pairs;
}

Rows orderOfValues(std::span<const float> values) {
    // Each value's bits, turned so that they sort as it does, with its place beneath them.
    constexpr std::uint32_t kSign = 1U << 31;
    std::vector<std::uint64_t> keys(values.size());
    for (std::size_t place = 0; place < keys.size(); ++place) {
        const auto bits = std::bit_cast<std::uint32_t>(values[place] + 0.0F);
        keys[place] = std::uint64_t{(bits & kSign) != 0 ? ~bits : bits | kSign} << 32 | place;
    }
    hwy::Sorter()(keys.data(), keys.size(), hwy::SortAscending());
    Rows order(keys.size());
    std::ranges::transform(keys, order.begin(), [](std::uint64_t key) { return static_cast<std::int32_t>(key); });
    return order;
}

double quantile(std::span<const double> sorted, double share) {
    if (sorted.empty()) return kMissing;
    const double place = share * toReal(sorted.size() - 1);
    const auto below = static_cast<std::size_t>(place);
    return std::lerp(sorted[below], sorted[std::min(below + 1, sorted.size() - 1)], place - toReal(below));
}

double medianOf(const std::vector<double>& values) { return quantile(sortedValues(values), 0.5); }

}  // namespace tessera
