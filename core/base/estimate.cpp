#include "core/base/estimate.h"

#include <algorithm>
#include <cmath>

#include "core/base/statistics.h"

namespace tessera {

Estimate estimateMean(std::span<const double> values, bool isRate) {
    const Moments moments = momentsOf(values);
    const double count = toReal(moments.count);
    if (moments.count < 2) return {};
    if (!isRate) return Estimate::around(moments.mean, moments.deviation / std::sqrt(count - 1));

    const double rate = sumOf(values) / count;
    const double pull = kErrorsOfInterval * kErrorsOfInterval / count;
    const double centre = (rate + pull / 2) / (1 + pull);
    const double reach = std::sqrt(pull * (rate * (1 - rate) + pull / 4)) / (1 + pull);
    return {rate, std::clamp(centre - reach, 0.0, rate), std::clamp(centre + reach, rate, 1.0)};
}

}  // namespace tessera
