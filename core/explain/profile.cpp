#include "core/explain/profile.h"

#include <cmath>

#include "core/base/labels.h"
#include "core/base/parallel.h"
#include "core/base/statistics.h"
#include "core/prepare/column_summary.h"
#include "core/prepare/fit_encoder.h"

namespace tessera {
namespace {

/// Ranks keep a few giants from speaking for their segment. They are read off 64 quantiles of the base.
class RankScale {
public:
    explicit RankScale(std::vector<double> values) : cuts_(64) {
        auto begin = values.begin();
        // Each selection halves the range of the next, so this is far from a full sort.
        const std::function<void(int, int, Index, Index)> select = [&](int low, int high, Index from, Index to) {
            if (low >= high) return;
            const int middle = (low + high) / 2;
            const Index at = (2 * middle + 1) * std::ssize(values) / 128;
            std::nth_element(begin + from, begin + at, begin + to);
            cuts_[middle] = values[at];
            select(low, middle, from, at + 1);
            select(middle + 1, high, at, to);
        };
        select(0, 64, 0, std::ssize(values));
    }

    double rank(double value) const {
        std::size_t below = 0;
        std::size_t upTo = 0;
        for (std::size_t step = 32; step > 0; step /= 2) {
            below += cuts_[below + step - 1] < value ? step : 0;
            upTo += cuts_[upTo + step - 1] <= value ? step : 0;
        }
        return toReal(below + upTo);
    }

private:
    std::vector<double> cuts_;
};

Trait numberTrait(Trait trait, const Column& column, const Labels& segments, int k, const RunContext& context) {
    const auto values = column.numbers();
    std::vector<std::vector<double>> bySegment(k);
    std::vector<double> all;
    all.reserve(values.size());
    for (std::size_t row = 0; row < values.size(); ++row) {
        if (segments[row] == kNoLabel || std::isnan(values[row])) continue;
        bySegment[segments[row]].push_back(values[row]);
        all.push_back(values[row]);
    }
    trait.segments.resize(k);
    if (all.empty()) return trait;
    context.checkStop();
    const bool flag = std::ranges::all_of(all, [](double value) { return value == 0 || value == 1; });
    trait.kind = column.type() == ColumnType::Date ? Trait::Kind::Date : flag ? Trait::Kind::Flag : Trait::Kind::Number;
    const RankScale scale(all);
    const double count = toReal(all.size());
    trait.base = {sumOf(all) / count, medianOf(std::move(all))};
    double sum = 0;
    double squares = 0;
    for (int s = 0; s < k; ++s) {
        context.checkStop();
        if (bySegment[s].empty()) continue;
        double own = 0;
        for (const double value : bySegment[s]) {
            const double rank = scale.rank(value);
            own += rank;
            squares += rank * rank;
        }
        sum += own;
        const double size = toReal(bySegment[s].size());
        trait.segments[s] = {sumOf(bySegment[s]) / size, medianOf(std::move(bySegment[s])), own / size};
    }
    const double deviation = std::sqrt(std::max(0.0, squares / count - sum * sum / count / count));
    for (Trait::Figures& figures : trait.segments) {
        figures.effect = std::isnan(figures.mean) || deviation < 1e-6 ? 0 : (figures.effect - sum / count) / deviation;
    }
    return trait;
}

std::vector<Trait> levelTraits(const Trait& pattern, const Column& column, const Labels& segments, int k) {
    const Categories& categories = column.categories();
    const auto sizes = clusterSizes(segments);
    const double total = toReal(std::ssize(segments) - std::ranges::count(segments, kNoLabel));
    std::vector<Trait> traits;
    for (const LevelCount& level : commonLevels(categories, pattern.input ? 12 : 5)) {
        Trait trait = pattern;
        trait.kind = Trait::Kind::Share;
        trait.level = level.level;
        std::vector<double> counts(k);
        for (std::size_t row = 0; row < segments.size(); ++row) {
            if (categories.codes[row] == level.code && segments[row] != kNoLabel) ++counts[segments[row]];
        }
        const double base = trait.base.mean = sumOf(counts) / total;
        if (base < 0.005) continue;
        for (int s = 0; s < k; ++s) {
            const double share = s < countOf(sizes) && sizes[s] > 0 ? counts[s] / toReal(sizes[s]) : base;
            trait.segments.push_back({share, kMissing, base < 1 ? (share - base) / std::sqrt(base * (1 - base)) : 0});
        }
        traits.push_back(std::move(trait));
    }
    return traits;
}

}  // namespace

std::string Trait::spelt(double value) const {
    if (std::abs(value) < 1e-3 * std::min(1.0, std::abs(base.mean))) value = 0;
    if (kind == Kind::Date && !std::isnan(value)) return isoDate(std::floor(value));
    if (kind == Kind::Number && hasWord(column, "year") && value > 1800 && value < 2200) return fmt::format("{:.0f}", value);
    return kind == Kind::Number ? readable(value) : percent(value, 0);
}

double Trait::index(int segment) const {
    const bool positive = base.mean > 0 && std::ranges::none_of(segments, [](const Figures& figures) { return figures.mean < 0; });
    return kind == Kind::Date || !positive ? kMissing : 100 * segments[segment].mean / base.mean;
}

std::string labelOf(const std::string& column, const NameMap& labels) {
    if (labels.contains(column)) return labels.at(column);
    std::string label;
    for (std::size_t i = 0; i < column.size(); ++i) {
        const bool wordStarts = i > 0 && column[i] >= 'A' && column[i] <= 'Z' && column[i - 1] >= 'a' && column[i - 1] <= 'z';
        if (wordStarts) label += ' ';
        label += column[i] == '_' ? ' ' : column[i];
    }
    Names words = split(label, ' ');
    for (std::string& word : words) word = uncapitalised(word);
    return capitalised(join(words, " "));
}

std::vector<Trait> profileSegments(const Table& table, int inputCount, const NameMap& labels, const Labels& segments, int k, const RunContext& context) {
    const auto byColumn = parallelMap(std::ssize(table.columns()), context, [&](Index i) {
        const Column& column = table.columns()[i];
        const Trait pattern{.column = column.name(), .label = labelOf(column.name(), labels), .input = i < inputCount};
        if (!column.spelling().ambiguity.empty()) return std::vector<Trait>();
        if (column.type() == ColumnType::Text) return levelTraits(pattern, column, segments, k);
        return std::vector{numberTrait(pattern, column, segments, k, context)};
    });
    std::vector<Trait> traits;
    for (const auto& some : byColumn) traits.insert(traits.end(), some.begin(), some.end());
    return traits;
}

}  // namespace tessera
