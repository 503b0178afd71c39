#include "core/explain/rules.h"

#include "core/base/labels.h"
#include "core/base/parallel.h"
#include "core/explain/conditions.h"
#include "core/schema/column_summary.h"

namespace tessera {
namespace {

/// The condition that gives the best F1 score when added to the others.
std::pair<double, Condition> bestCondition(const std::vector<BinnedColumn>& columns,
                                           const std::vector<Condition>& others, const Labels& segments, int segment) {
    Rows rows = allRows(std::ssize(segments));
    for (const Condition& other : others)
        std::erase_if(rows, [&](int row) { return !other.holdsInBin(other.on->bins[row]); });
    const double size = toReal(std::ranges::count(segments, segment));
    std::pair<double, Condition> best;
    for (const BinnedColumn& column : columns) {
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

std::vector<Condition> conditionsFor(const std::vector<BinnedColumn>& columns, const Labels& segments, int segment) {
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
                                     [&](Index i) { return BinnedColumn::of(table.columns()[i], sample, people); });
    const Labels sampled = gather(segments, sample);
    const auto enough = hasEnoughCustomers(segments, k, people);
    return parallelMap(k, context, [&](Index segment) {
        if (!enough[segment]) return Rule();
        std::vector<char> picked(segments.size(), 1);
        Names parts;
        auto conditions = conditionsFor(columns, sampled, toInt(segment));
        // The two bounds of one column stand together, the lower first.
        std::ranges::stable_sort(conditions, {}, [found = conditions](const Condition& condition) {
            return std::pair(std::ranges::find(found, condition.on, &Condition::on) - found.begin(),
                             !condition.positive);
        });
        for (const Condition& condition : conditions) {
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
        return Rule{capitalised(listed(parts)), right / all, right / toReal(std::ranges::count(segments, segment))};
    });
}

}  // namespace tessera
