#include "core/explain/profile.h"

#include <cmath>

#include "core/base/labels.h"
#include "core/base/parallel.h"
#include "core/base/statistics.h"
#include "core/schema/column_summary.h"
#include "core/table/vocabulary.h"

namespace tessera {
namespace {

/// The sum of the values' ranks among all, and of their squares, in shares of the count. Both are sorted.
std::pair<double, double> rankSums(const std::vector<double>& values, const std::vector<double>& all) {
    std::pair<double, double> sums;
    std::size_t below = 0;
    std::size_t upTo = 0;
    for (const double value : values) {
        while (all[below] < value) ++below;
        for (upTo = std::max(upTo, below); upTo < all.size() && all[upTo] == value;) ++upTo;
        const double rank = toReal(below + upTo) / toReal(2 * all.size());
        sums = {sums.first + rank, sums.second + rank * rank};
    }
    return sums;
}

/// Many figures are compared, so the bar is three standard errors.
bool couldBeChance(double effect, double members, double customers) {
    constexpr double kClearErrors = 3;
    return members >= customers || std::abs(effect) * std::sqrt(members / (1 - members / customers)) < kClearErrors;
}

/// Both are sorted. `members` also counts those without a value.
Trait::Standing standingOf(const std::vector<double>& own, const std::vector<double>& all, double members) {
    const auto below = [&](double value) {
        return toReal(std::ranges::lower_bound(own, value) - own.begin()) / members;
    };
    const auto above = [&](double value) { return toReal(own.end() - std::ranges::upper_bound(own, value)) / members; };
    const auto between = [&](double low, double high) {
        return toReal(own.size()) / members - below(low) - above(high);
    };
    const double lower = quantile(all, 0.25);
    const double middle = quantile(all, 0.5);
    const double upper = quantile(all, 0.75);
    return {below(lower),
            below(middle),
            between(lower, upper),
            above(middle),
            above(upper),
            between(0, 0),
            above(0),
            between(quantile(own, 0.5), quantile(own, 0.5))};
}

/// The effect is in ranks, which keep a few giants from speaking for their segment.
Trait numberTrait(Trait trait, const Column& column, const Labels& segments, int k, const Labels& people,
                  const RunContext& context) {
    const auto values = column.numbers();
    std::vector<std::vector<double>> bySegment(k);
    std::vector<double> all;
    all.reserve(values.size());
    Labels counted = segments;
    for (std::size_t row = 0; row < values.size(); ++row) {
        if (std::isnan(values[row])) counted[row] = kNoLabel;
        if (counted[row] == kNoLabel) continue;
        bySegment[segments[row]].push_back(values[row]);
        all.push_back(values[row]);
    }
    trait.segments.resize(k);
    const auto members = clusterSizes(segments);
    const auto enough = hasEnoughCustomers(counted, k, people);
    if (!hasEnoughCustomers(renumbered(counted, Labels(k)), 1, people)[0]) return trait;
    context.checkStop();
    all = sortedValues(all);
    const bool flag = std::ranges::all_of(all, [](double value) { return value == 0 || value == 1; });
    trait.kind = column.type() == ColumnType::Date ? Trait::Kind::Date : flag ? Trait::Kind::Flag : Trait::Kind::Number;
    trait.base = {sumOf(all) / toReal(all.size()), quantile(all, 0.5)};
    trait.deviation = momentsOf(all).deviation;
    const double deviation = std::sqrt(std::max(0.0, rankSums(all, all).second / toReal(all.size()) - 0.25));
    for (int s = 0; s < k; ++s) {
        context.checkStop();
        const auto own = sortedValues(bySegment[s]);
        const double size = toReal(own.size());
        if (!enough[s]) continue;
        const double effect = deviation < 1e-5 ? 0 : (rankSums(own, all).first / size - 0.5) / deviation;
        trait.segments[s] = {sumOf(own) / size, quantile(own, 0.5), effect,
                             couldBeChance(effect, size, toReal(all.size())), standingOf(own, all, toReal(members[s]))};
    }
    return trait;
}

std::vector<Trait> levelTraits(const Trait& pattern, const Column& column, const Labels& segments, int k,
                               const Labels& people) {
    Categories categories = column.categories();
    for (std::size_t row = 0; row < segments.size(); ++row)
        categories.codes[row] = segments[row] == kNoLabel ? kNoLabel : categories.codes[row];
    const auto enough = hasEnoughCustomers(segments, k, people);
    const auto sizes = clusterSizes(segments);
    const double total = toReal(std::ssize(segments) - std::ranges::count(segments, kNoLabel));
    std::vector<Trait> traits;
    for (const LevelCount& level :
         shownLevels(categories, pattern.input || std::ssize(categories.levels) <= 7 ? 12 : 5, people)) {
        Trait trait = pattern;
        trait.kind = Trait::Kind::Share;
        trait.level = level.level;
        std::vector<double> counts(k);
        for (std::size_t row = 0; row < segments.size(); ++row) {
            if (categories.codes[row] == level.code) ++counts[segments[row]];
        }
        const double base = trait.base.mean = sumOf(counts) / total;
        if (base < 0.005) continue;
        for (int s = 0; s < k; ++s) {
            const double share = enough[s] ? counts[s] / toReal(sizes[s]) : kMissing;
            const double effect = enough[s] && base < 1 ? (share - base) / std::sqrt(base * (1 - base)) : 0;
            trait.segments.push_back(
                {share, kMissing, effect, !enough[s] || couldBeChance(effect, toReal(sizes[s]), total)});
        }
        traits.push_back(std::move(trait));
    }
    return traits;
}

}  // namespace

bool Trait::readsAsPercent() const {
    return isShare() ||
           (kind == Kind::Number && unit.empty() && (label.starts_with("Share of") || label.starts_with("Chance of")) &&
            std::ranges::none_of(segments, [](const Figures& own) { return own.mean > 1; }));
}

std::string Trait::spelt(double value) const {
    if (std::abs(value) < 1e-3 * std::min(1.0, std::abs(base.mean))) value = 0;
    if (kind == Kind::Date && !std::isnan(value)) return isoDate(std::floor(value));
    if (kind == Kind::Number && Words(column).hasAny({Term::Year, Term::Birth}) && value > 1800 && value < 2200)
        return fmt::format("{:.0f}", value);
    return kind == Kind::Number && !readsAsPercent() ? withUnit(readable(value), unit) : wholePercent(value);
}

double Trait::index(int segment) const {
    const bool positive =
        base.mean > 0 && std::ranges::none_of(segments, [](const Figures& figures) { return figures.mean < 0; });
    return kind == Kind::Date || !positive ? kMissing : 100 * segments[segment].mean / base.mean;
}

const Trait* traitOf(const std::vector<Trait>& traits, std::string_view column) {
    const auto found = std::ranges::find(traits, column, &Trait::column);
    return found == traits.end() ? nullptr : &*found;
}

std::vector<Trait> profileSegments(const Table& table, int inputCount, const NameMap& labels, const Labels& segments,
                                   int k, const Labels& people, const RunContext& context) {
    const auto byColumn = parallelMap(std::ssize(table.columns()), context, [&](Index i) {
        const Column& column = table.columns()[i];
        const Trait pattern{.column = column.name(), .label = labelOf(column.name(), labels), .input = i < inputCount};
        if (!column.spelling().ambiguity.empty()) return std::vector<Trait>();
        if (column.type() == ColumnType::Text) return levelTraits(pattern, column, segments, k, people);
        return std::vector{numberTrait(pattern, column, segments, k, people, context)};
    });
    std::vector<Trait> traits;
    for (const auto& some : byColumn) traits.insert(traits.end(), some.begin(), some.end());
    std::erase_if(traits, [](const Trait& trait) { return std::isnan(trait.base.mean); });
    return traits;
}

}  // namespace tessera
