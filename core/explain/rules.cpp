#include "core/explain/rules.h"

#include <cmath>

#include "core/base/labels.h"
#include "core/base/limits.h"
#include "core/base/parallel.h"
#include "core/base/statistics.h"
#include "core/explain/profile.h"
#include "core/schema/column_summary.h"

namespace tessera {
namespace {

/// A column cut into bins: between round thresholds, or by level.
struct RuleColumn {
    Column column;
    std::vector<double> thresholds;
    Names levels;
    /// Every row's place among the levels.
    Labels places;
    /// For the sample; kNoLabel where missing.
    Labels bins;

    int binCount() const { return countOf(thresholds) + countOf(levels) + 1; }
};

double toThreeDigits(double value, double spread) {
    const double step =
        std::pow(10, std::floor(std::log10(std::max(std::min(std::abs(value), spread), spread / 1000))) - 1);
    return step >= 1 ? std::round(value / step) * step : std::round(value / step) / std::round(1 / step);
}

RuleColumn binForRules(const Column& column, const Rows& sample, const Labels& people) {
    RuleColumn binned{.column = column};
    if (column.type() == ColumnType::Text) {
        Categories common = byCommonLevel(column.categories(), shownLevels(column.categories(), 15, people));
        binned.levels = std::move(common.levels);
        binned.places = std::move(common.codes);
        binned.bins = gather(binned.places, sample);
        return binned;
    }
    const auto values = gather(column.numbers(), sample);
    const auto sorted = sortedValues(values);
    const bool whole = column.type() == ColumnType::Date ||
                       std::ranges::all_of(sorted, [](double value) { return value == std::floor(value); });
    for (int step = 1; step < 50 && countOf(sorted) >= limits::kFewestShown && sorted.back() > sorted.front(); ++step) {
        double threshold = toThreeDigits(sorted[sorted.size() * step / 50], sorted.back() - sorted.front());
        if (whole) threshold = std::round(threshold);
        if (binned.thresholds.empty() || threshold > binned.thresholds.back()) binned.thresholds.push_back(threshold);
    }
    for (const double value : values) {
        binned.bins.push_back(
            std::isnan(value) ? kNoLabel
                              : toInt(std::ranges::upper_bound(binned.thresholds, value) - binned.thresholds.begin()));
    }
    return binned;
}

struct Condition {
    const RuleColumn* on = nullptr;
    /// A threshold's or a level's place.
    int place = 0;
    /// At least the threshold, or equal to the level; otherwise the opposite.
    bool positive = true;

    bool holdsInBin(int bin) const {
        return bin != kNoLabel && (on->levels.empty() ? bin > place : bin == place) == positive;
    }

    void narrow(std::vector<char>& picked) const {
        if (on->levels.empty()) {
            const auto values = on->column.numbers();
            const double threshold = on->thresholds[place];
            for (std::size_t row = 0; row < picked.size(); ++row)
                picked[row] = static_cast<char>(picked[row] &
                                                toInt(positive ? values[row] >= threshold : values[row] < threshold));
        } else {
            for (std::size_t row = 0; row < picked.size(); ++row)
                picked[row] = static_cast<char>(picked[row] & toInt(holdsInBin(on->places[row])));
        }
    }

    std::string text(const NameMap& labels) const {
        const std::string label = uncapitalised(labelOf(on->column.name(), labels));
        if (!on->levels.empty())
            return positive ? phrase("{} is {}", label, on->levels[place])
                            : phrase("{} is not {}", label, on->levels[place]);
        const double threshold = on->thresholds[place];
        if (on->column.type() == ColumnType::Date) {
            return positive ? phrase("{} from {}", label, isoDate(threshold))
                            : phrase("{} before {}", label, isoDate(threshold));
        }
        const std::string number = std::abs(threshold) >= 10'000 && threshold == std::round(threshold)
                                       ? grouped(threshold)
                                       : fmt::format("{}", threshold);
        return positive ? phrase("{} at least {}", label, number) : phrase("{} below {}", label, number);
    }
};

/// The condition that gives the best F1 score when added to the others.
std::pair<double, Condition> bestCondition(const std::vector<RuleColumn>& columns, const std::vector<Condition>& others,
                                           const Labels& segments, int segment) {
    Rows rows = allRows(std::ssize(segments));
    for (const Condition& other : others)
        std::erase_if(rows, [&](int row) { return !other.holdsInBin(other.on->bins[row]); });
    const double size = toReal(std::ranges::count(segments, segment));
    std::pair<double, Condition> best;
    for (const RuleColumn& column : columns) {
        std::vector<std::array<double, 2>> counts(column.binCount());
        for (const auto row : rows) {
            if (column.bins[row] != kNoLabel) ++counts[column.bins[row]][segments[row] == segment ? 1 : 0];
        }
        for (int place = 0; place + 1 < column.binCount(); ++place) {
            for (const bool positive : {true, false}) {
                const Condition condition{&column, place, positive};
                double right = 0;
                double wrong = 0;
                for (int bin = 0; bin < column.binCount(); ++bin) {
                    right += condition.holdsInBin(bin) ? counts[bin][1] : 0;
                    wrong += condition.holdsInBin(bin) ? counts[bin][0] : 0;
                }
                // "Is" reads better than "is not".
                if (const double f1 = 2 * right / (right + wrong + size) + (positive ? 1e-9 : 0); f1 > best.first)
                    best = {f1, condition};
            }
        }
    }
    return best;
}

std::vector<Condition> conditionsFor(const std::vector<RuleColumn>& columns, const Labels& segments, int segment) {
    std::vector<Condition> conditions;
    for (double score = 0; conditions.size() < 3;) {
        const auto [f1, condition] = bestCondition(columns, conditions, segments, segment);
        if (f1 < score + 0.02) break;
        score = f1;
        conditions.push_back(condition);
        // An earlier condition can often be loosened, now that another shares its work.
        for (std::size_t i = 0; i + 1 < conditions.size(); ++i) {
            std::vector<Condition> others = conditions;
            others.erase(others.begin() + static_cast<Index>(i));
            std::tie(score, conditions[i]) = bestCondition(columns, others, segments, segment);
        }
    }
    return conditions;
}

}  // namespace

std::vector<Rule> findRules(const Table& table, const NameMap& labels, const Labels& segments, int k,
                            const Rows& sample, const Labels& people, const RunContext& context) {
    const auto columns = parallelMap(std::ssize(table.columns()), context,
                                     [&](Index i) { return binForRules(table.columns()[i], sample, people); });
    const Labels sampled = gather(segments, sample);
    const auto enough = hasEnoughCustomers(segments, k, people);
    return parallelMap(k, context, [&](Index segment) {
        if (!enough[segment]) return Rule();
        std::vector<char> picked(segments.size(), 1);
        Names parts;
        for (const Condition& condition : conditionsFor(columns, sampled, toInt(segment))) {
            condition.narrow(picked);
            parts.push_back(condition.text(labels));
        }
        double right = 0;
        double all = 0;
        for (std::size_t row = 0; row < segments.size(); ++row) {
            all += toReal(picked[row] != 0 && segments[row] != kNoLabel);
            right += toReal(picked[row] != 0 && segments[row] == segment);
        }
        if (parts.empty() || all == 0) return Rule();
        return Rule{capitalised(join(parts, phrase(" and "))), right / all,
                    right / toReal(std::ranges::count(segments, segment))};
    });
}

}  // namespace tessera
