#include "core/schema/column_summary.h"

#include <cmath>

#include "core/base/labels.h"
#include "core/base/limits.h"
#include "core/base/statistics.h"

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
    return shown;
}

ColumnSummary summariseColumn(const Column& column) {
    constexpr Index kBins = 20;
    ColumnSummary summary{.filled = column.size() - column.missingCount()};
    if (!column.holdsValues()) {
        const Column texts = column.inOneSpelling();
        summary.distinct = std::ssize(texts.categories().levels);
        for (const LevelCount& level : commonLevels(texts.categories(), kBins))
            summary.histogram.push_back(toReal(level.count));
        return summary;
    }
    const auto values = column.numbers();
    if (summary.filled == 0) return summary;
    const Moments moments = momentsOf(values);
    summary.min = moments.min;
    summary.max = moments.max;
    summary.whole = std::ranges::none_of(values, [](double value) { return value > std::floor(value); });
    std::vector<double> sorted = sortedValues(values);
    summary.distinct = std::ranges::unique(sorted).begin() - sorted.begin();
    const double low = std::max(moments.min, moments.mean - 3 * moments.deviation);
    const double high = std::min(moments.max, moments.mean + 3 * moments.deviation);
    summary.histogram.resize(summary.whole ? static_cast<Index>(std::min<double>(kBins, high - low + 1)) : kBins);
    const double bins = toReal(summary.histogram.size());
    for (const double value : values) {
        const double place = high > low ? (value - low) / (high - low) * bins : 0;
        if (!std::isnan(value)) ++summary.histogram[place > 0 ? static_cast<Index>(std::min(place, bins - 1)) : 0];
    }
    return summary;
}

}  // namespace tessera
