#include "core/predict/targets.h"

#include "core/base/labels.h"
#include "core/base/statistics.h"

namespace tessera {
namespace {

/// At each end of an amount. Without a cap, a handful of giants would be most of its variance.
constexpr double kCappedShare = 0.005;

std::vector<double> cappedAndStandardised(std::vector<double> values) {
    const auto sorted = sortedValues(values);
    const double low = quantile(sorted, kCappedShare);
    const double high = quantile(sorted, 1 - kCappedShare);
    for (double& value : values) value = low < high ? std::clamp(value, low, high) : value;
    const Moments moments = momentsOf(values);
    for (double& value : values) value = moments.deviation > 0 ? (value - moments.mean) / moments.deviation : 0;
    return values;
}

}  // namespace

Targets Targets::of(const std::vector<std::vector<double>>& parts, bool areRates, const Labels& people) {
    const Index rows = std::ssize(parts[0]);
    Targets targets{Points::Zero(rows, std::ssize(parts)), areRates, parts[0],
                    people.empty() ? allRows(rows) : compacted(people), allRows(rows)};
    for (auto& fold : targets.folds) fold = std::max(0, fold) % kFolds;
    std::erase_if(targets.known, [&](int row) { return std::isnan(parts[0][row]); });
    for (Index part = 0; part < targets.values.cols(); ++part) {
        const auto values = areRates ? parts[part] : cappedAndStandardised(parts[part]);
        for (const auto row : targets.known) targets.values(row, part) = static_cast<float>(values[row]);
    }
    return targets;
}

Rows Targets::outside(int fold) const {
    Rows rows = known;
    std::erase_if(rows, [&](int row) { return folds[row] == fold; });
    return rows;
}

Eigen::RowVectorXf Targets::meanOver(const Rows& rows) const {
    return (pickRows(values, rows).cast<double>().colwise().sum() / std::max(1.0, toReal(rows.size()))).cast<float>();
}

}  // namespace tessera
