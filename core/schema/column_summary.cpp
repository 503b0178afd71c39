#include "core/schema/column_summary.h"

#include <cmath>

#include "core/base/labels.h"
#include "core/base/limits.h"
#include "core/base/statistics.h"
#include "core/formula/formula.h"

namespace tessera {

std::vector<LevelCount> commonLevels(const Categories& categories, Index most) {
    const auto counts = clusterSizes(categories.codes);
    Rows order = allRows(std::ssize(counts));
    const auto end = order.begin() + std::min(most, std::ssize(order));
    std::ranges::partial_sort(
        order, end, {}, [&](int code) { return std::pair(-counts[code], std::string_view(categories.levels[code])); });
    std::vector<LevelCount> common;
    for (auto code = order.begin(); code != end && counts[*code] > 0; ++code)
        common.push_back({categories.levels[*code], counts[*code], *code});
    return common;
}

Categories byCommonLevel(const Categories& categories, const std::vector<LevelCount>& common) {
    Labels places(categories.levels.size(), countOf(common));
    Names levels;
    for (const LevelCount& level : common) {
        places[level.code] = countOf(levels);
        levels.push_back(level.level);
    }
    return {renumbered(categories.codes, places), std::move(levels)};
}

std::vector<bool> hasEnoughCustomers(const Labels& groups, int count, const Labels& people) {
    std::vector<Rows> met(count);
    for (int row = 0; row < countOf(groups); ++row) {
        if (groups[row] == kNoLabel || countOf(met[groups[row]]) == limits::kFewestShown) continue;
        const auto person = people.empty() || people[row] == kNoLabel ? -1 - row : people[row];
        if (std::ranges::count(met[groups[row]], person) == 0) met[groups[row]].push_back(person);
    }
    std::vector<bool> enough;
    enough.reserve(met.size());
    for (const Rows& own : met) enough.push_back(countOf(own) == limits::kFewestShown);
    return enough;
}

std::vector<LevelCount> shownLevels(const Categories& categories, Index most, const Labels& people) {
    std::vector<LevelCount> levels = commonLevels(categories, most);
    const Categories common = byCommonLevel(categories, levels);
    const auto enough = hasEnoughCustomers(common.codes, countOf(levels) + 1, people);
    std::vector<LevelCount> shown;
    for (std::size_t place = 0; place < levels.size(); ++place) {
        if (enough[place]) shown.push_back(std::move(levels[place]));
    }
    for (const Names* names : {&weekdayNames(), &monthNames()}) {
        const auto placeOf = [&](const LevelCount& level) {
            return std::ranges::find(*names, lowerCase(level.level).substr(0, 3));
        };
        if (std::ranges::none_of(shown, [&](const LevelCount& level) { return placeOf(level) == names->end(); }))
            std::ranges::stable_sort(shown, {}, placeOf);
    }
    return shown;
}

std::vector<double> histogramOf(const Column& column) {
    constexpr Index kBins = 20;
    std::vector<double> histogram;
    if (!column.holdsValues()) {
        for (const LevelCount& level : commonLevels(column.inOneSpelling().categories(), kBins))
            histogram.push_back(toReal(level.count));
        return histogram;
    }
    const auto values = column.numbers();
    const Moments moments = momentsOf(values);
    if (moments.count == 0) return {};
    const bool whole = std::ranges::none_of(values, [](double value) { return value > std::floor(value); });
    const double low = std::max(moments.min, moments.mean - 3 * moments.deviation);
    const double high = std::min(moments.max, moments.mean + 3 * moments.deviation);
    histogram.resize(whole ? static_cast<Index>(std::min<double>(kBins, high - low + 1)) : kBins);
    const double bins = toReal(histogram.size());
    for (const double value : values) {
        const double place = high > low ? (value - low) / (high - low) * bins : 0;
        if (!std::isnan(value)) ++histogram[place > 0 ? static_cast<Index>(std::min(place, bins - 1)) : 0];
    }
    return histogram;
}

ColumnSummary summariseColumn(const Column& column) {
    if (!column.holdsValues())
        return {.filled = column.size() - column.missingCount(),
                .distinct = std::ssize(column.inOneSpelling().categories().levels)};
    // Neighbouring rows often repeat a value, which need not be sorted twice.
    ColumnSummary summary;
    std::vector<double> values;
    values.reserve(column.size());
    for (const double value : column.numbers()) {
        if (std::isnan(value)) continue;
        ++summary.filled;
        if (values.empty() || value != values.back()) values.push_back(value);
    }
    if (values.empty()) return summary;
    sortValues(values);
    values.erase(std::ranges::unique(values).begin(), values.end());
    summary.distinct = std::ssize(values);
    summary.min = values.front();
    summary.max = values.back();
    summary.whole = std::ranges::none_of(values, [](double value) { return value > std::floor(value); });
    return summary;
}

}  // namespace tessera
