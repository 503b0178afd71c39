#include "core/study/drift.h"

#include "core/base/labels.h"
#include "core/base/statistics.h"
#include "core/schema/column_summary.h"

namespace tessera {

Distribution Distribution::binsFor(const Column& sample) {
    Distribution bins{sample.name()};
    if (sample.type() == ColumnType::Text) {
        for (const LevelCount& level : commonLevels(sample.categories(), 10))
            bins.levels.push_back(lowerCase(level.level));
    } else if (const auto sorted = sortedValues(sample.numbers()); !sorted.empty()) {
        for (int tenth = 1; tenth < 10; ++tenth) bins.tops.push_back(sorted[sorted.size() * tenth / 10]);
    }
    return bins.emptied();
}

Distribution Distribution::emptied() const {
    return {column, tops, levels, std::vector<double>(tops.size() + levels.size() + 2)};
}

void Distribution::add(const Column& values, const Rows& rows) {
    if (!levels.empty() || tops.empty()) {
        const Categories& categories = values.categories();
        Labels bins;
        for (const std::string& level : categories.levels)
            bins.push_back(toInt(std::ranges::find(levels, lowerCase(level), lowerCase) - levels.begin()));
        for (const auto row : rows)
            ++(categories.codes[row] == kNoLabel ? counts.back() : counts[bins[categories.codes[row]]]);
        return;
    }
    const auto numbers = values.numbers();
    for (const auto row : rows) {
        const double value = numbers[row];
        std::size_t bin = 0;
        for (const double top : tops) bin += toInt(value > top);
        ++(std::isnan(value) ? counts.back() : counts[bin]);
        sum += std::isnan(value) ? 0 : value;
    }
}

double Distribution::mean() const { return tops.empty() ? kMissing : sum / (sumOf(counts) - counts.back()); }

double populationShift(const Distribution& before, const Distribution& after) {
    double shift = 0;
    for (std::size_t bin = 0; bin < before.counts.size(); ++bin) {
        const double was = std::fmax(before.counts[bin] / sumOf(before.counts), 1e-4);
        const double is = std::fmax(after.counts[bin] / sumOf(after.counts), 1e-4);
        shift += (is - was) * std::log(is / was);
    }
    return shift;
}

}  // namespace tessera
