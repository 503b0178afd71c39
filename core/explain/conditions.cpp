#include "core/explain/conditions.h"

#include <cmath>

#include "core/base/labels.h"
#include "core/base/limits.h"
#include "core/base/statistics.h"
#include "core/explain/predicates.h"
#include "core/explain/profile.h"
#include "core/schema/column_summary.h"
#include "core/table/vocabulary.h"

namespace tessera {
namespace {

constexpr int kThresholdSteps = 50;
constexpr int kLevelsOfConditions = 15;

double toTwoDigits(double value, double spread) {
    const double step =
        std::pow(10, std::floor(std::log10(std::max(std::min(std::abs(value), spread), spread / 1000))) - 1);
    return step >= 1 ? std::round(value / step) * step : std::round(value / step) / std::round(1 / step);
}

}  // namespace

std::vector<double> roundThresholds(const std::vector<double>& values, bool areDates) {
    const auto sorted = sortedValues(values);
    if (countOf(sorted) < limits::kFewestShown || sorted.back() == sorted.front()) return {};
    const bool whole = areDates || std::ranges::all_of(sorted, [](double value) { return value == std::floor(value); });
    std::vector<double> thresholds;
    for (int step = 1; step < kThresholdSteps; ++step) {
        double threshold = toTwoDigits(sorted[sorted.size() * step / kThresholdSteps], sorted.back() - sorted.front());
        if (whole) threshold = std::round(threshold);
        if (thresholds.empty() || threshold > thresholds.back()) thresholds.push_back(threshold);
    }
    return thresholds;
}

BinnedColumn BinnedColumn::of(const Column& column, const Rows& sample, const Labels& people) {
    BinnedColumn binned{.column = column};
    if (column.type() == ColumnType::Text) {
        Categories common =
            byCommonLevel(column.categories(), shownLevels(column.categories(), kLevelsOfConditions, people));
        binned.levels = std::move(common.levels);
        binned.places = std::move(common.codes);
        binned.bins = gather(binned.places, sample);
        return binned;
    }
    const auto values = gather(column.numbers(), sample);
    const auto& thresholds = binned.thresholds = roundThresholds(values, column.type() == ColumnType::Date);
    binned.bins.reserve(values.size());
    for (const double value : values)
        binned.bins.push_back(
            std::isnan(value) ? kNoLabel : toInt(std::ranges::upper_bound(thresholds, value) - thresholds.begin()));
    return binned;
}

void Condition::narrow(std::vector<char>& picked) const {
    if (!on->levels.empty()) {
        for (std::size_t row = 0; row < picked.size(); ++row)
            picked[row] = static_cast<char>(picked[row] & toInt(holdsInBin(on->places[row])));
        return;
    }
    const auto values = on->column.numbers();
    const double threshold = on->thresholds[place];
    for (std::size_t row = 0; row < picked.size(); ++row)
        picked[row] =
            static_cast<char>(picked[row] & toInt(positive ? values[row] >= threshold : values[row] < threshold));
}

std::string Condition::text(const NameMap& labels) const {
    const std::string label = uncapitalised(labelOf(on->column.name(), labels));
    return on->levels.empty() ? thresholdInWords(label, on->column, on->thresholds[place], positive)
                              : levelInWords(label, on->column, on->levels[place], positive);
}

std::string levelInWords(const std::string& label, const Column& column, const std::string& level, bool positive) {
    const bool hasOneYes = std::ranges::none_of(
        column.categories().levels, [](const std::string& other) { return lowerCase(other).starts_with("no "); });
    if (level.empty()) return positive ? phrase("{} is blank", label) : phrase("{} is not blank", label);
    if (const auto yes = saysYes(level)) {
        // A third level, such as "No internet service", is no yes.
        if (*yes || positive || hasOneYes) return phrase("they {}", YesOrNo::of(label).predicate(*yes == positive));
        return phrase("{} is other than \"{}\"", label, level);
    }
    return positive ? phrase("{} is {}", label, level) : phrase("{} is not {}", label, level);
}

std::string thresholdInWords(const std::string& label, const Column& column, double threshold, bool positive) {
    if (column.type() == ColumnType::Date)
        return positive ? phrase("{} is {} or later", label, isoDate(threshold))
                        : phrase("{} is before {}", label, isoDate(threshold));
    const auto isCount = [](double value) { return std::isnan(value) || (value >= 0 && value == std::floor(value)); };
    if (threshold > 0 && threshold <= 1 && std::ranges::all_of(column.numbers(), isCount))
        return phrase("they {}", YesOrNo::of(replaced(label, "number of ", "")).predicate(positive));
    // A year has no comma.
    const bool large = std::abs(threshold) >= (Words(label).hasAny({Term::Year, Term::Birth}) ? 10'000 : 1'000);
    const std::string number =
        large && threshold == std::round(threshold) ? grouped(threshold) : fmt::format("{}", threshold);
    return positive ? phrase("{} {} or more", withVerb(label), number) : phrase("{} under {}", withVerb(label), number);
}

}  // namespace tessera
