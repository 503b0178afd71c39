#include "core/prepare/column_summary.h"

#include <cmath>

#include "core/base/labels.h"
#include "core/base/limits.h"
#include "core/base/statistics.h"
#include "core/table/dictionary.h"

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

Categories byCommonLevel(const Categories& categories, Index most) {
    const auto common = commonLevels(categories, most);
    Labels places(categories.levels.size(), countOf(common));
    Names levels;
    for (const LevelCount& level : common) {
        places[level.code] = countOf(levels);
        levels.push_back(level.level);
    }
    return {renumbered(categories.codes, places), std::move(levels)};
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
    Dictionary seen;
    for (std::size_t row = 0; row < values.size() && seen.size() <= limits::kCategories; ++row) {
        if (!std::isnan(values[row])) seen.add({reinterpret_cast<const char*>(&values[row]), sizeof(double)});
    }
    summary.distinct = seen.size() > limits::kCategories ? summary.filled : seen.size();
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
