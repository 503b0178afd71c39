#include "core/explain/goal_ties.h"

#include "core/base/labels.h"
#include "core/base/parallel.h"
#include "core/base/statistics.h"
#include "core/explain/conditions.h"
#include "core/explain/profile.h"
#include "core/formula/formula.h"
#include "core/table/vocabulary.h"

namespace tessera {
namespace {

// The share of the goal's variance that one column may explain. The best honest predictors of churn or response
// explain about 0.2, and 0.7 would sort customers all but perfectly. Amounts follow each other more closely.
constexpr double kTooGoodForRate = 0.7;
constexpr double kTooGoodForAmount = 0.95;
/// For a column that is called a score or a risk.
constexpr double kTooGoodForScore = 0.35;
/// For one that is called a prediction, or is named after the goal.
constexpr double kTooGoodForNamesake = 0.05;

// A fee or a reason that only leavers have: nearly all who have one are leavers, and they are many of the leavers.
constexpr double kPureShare = 0.99;
constexpr double kCoveredShare = 0.2;
constexpr double kFewestToTell = 20;
/// At a higher rate, any small group may be pure.
constexpr double kCommonEvent = 0.8;
/// Many columns are tried, so chance needs a wide berth.
constexpr double kErrorsOfTie = 4;

struct BinTotals {
    double count = 0;
    double sum = 0;
    double squares = 0;
};

/// The blanks' bin comes first.
std::vector<BinTotals> totalsByBin(const BinnedColumn& column, const std::vector<double>& goal) {
    std::vector<BinTotals> totals(column.binCount() + 1);
    for (std::size_t row = 0; row < goal.size(); ++row) {
        if (std::isnan(goal[row])) continue;
        BinTotals& own = totals[column.bins[row] + 1];
        own = {own.count + 1, own.sum + goal[row], own.squares + goal[row] * goal[row]};
    }
    return totals;
}

/// Adjusted for the number of bins, so that a column of noise explains nothing.
double shareExplainedBy(const BinnedColumn& column, const std::vector<double>& goal) {
    const Moments all = momentsOf(goal);
    double within = 0;
    double freedom = toReal(all.count);
    for (const BinTotals& bin : totalsByBin(column, goal)) {
        if (bin.count == 0) continue;
        within += bin.squares - bin.sum * bin.sum / bin.count;
        --freedom;
    }
    if (freedom < kFewestToTell || !(all.deviation > 0)) return 0;
    // The adjusted share has a standard error of about this where there is no relation.
    const double chance = std::sqrt(2 * (toReal(all.count) - freedom)) / freedom;
    const double share = 1 - within / freedom / (all.deviation * all.deviation);
    return share > kErrorsOfTie * chance ? share : 0;
}

/// Whether a value other than a blank or zero all but proves a rate's event.
bool isOnlyFilledAfter(const Column& column, const std::vector<double>& goal) {
    const auto numbers = column.type() == ColumnType::Number ? column.numbers() : std::span<const double>();
    BinTotals filled;
    for (Index row = 0; row < column.size(); ++row) {
        if (std::isnan(goal[row]) || column.isMissing(row) || (!numbers.empty() && numbers[row] == 0)) continue;
        filled = {filled.count + 1, filled.sum + goal[row]};
    }
    return momentsOf(goal).mean < kCommonEvent && filled.count >= kFewestToTell &&
           filled.sum >= kPureShare * filled.count && filled.sum >= kCoveredShare * sumOf(goal);
}

/// "Churn reason" for churn, or "cancellation date" for cancelled.
bool isNamedAfter(const Words& name, const Outcome& goal) {
    constexpr std::size_t kStem = 5;
    const Words own(goal.label);
    return goal.isRate && std::ranges::any_of(own.all(), [&](const std::string& word) {
               return Words(word).hasAny({Term::Outcome, Term::Loss}) &&
                      std::ranges::any_of(name.all(), [&](const std::string& other) {
                          return other.starts_with(word.substr(0, kStem));
                      });
           });
}

double barFor(const std::string& label, const Outcome& goal) {
    const Words name(label);
    // An earlier campaign's response is known beforehand.
    const bool isEarlier = name.hasAny({Term::Earlier, Term::Latest, Term::Count}) ||
                           label.find_first_of("0123456789") != std::string::npos;
    if (name.has(Term::Prediction) || (isNamedAfter(name, goal) && !isEarlier)) return kTooGoodForNamesake;
    if (!goal.isRate) return kTooGoodForAmount;
    return name.has(Term::Score) ? kTooGoodForScore : kTooGoodForRate;
}

}  // namespace

std::vector<GoalTie> tiesToGoal(const Table& rows, const Names& columns, const NameMap& labels, const Outcomes& goal,
                                const RunContext& context) {
    std::vector<std::vector<double>> parts;
    for (const Outcome& part : goal) parts.push_back(evaluate(parseFormula(part.formula), rows));

    return parallelMap(std::ssize(columns), context, [&](Index c) {
        GoalTie tie{columns[c]};
        const Column& column = rows.at(columns[c]);
        if (!column.spelling().ambiguity.empty()) return tie;
        const BinnedColumn binned = BinnedColumn::of(column, allRows(rows.rowCount()), {});
        // A category is given away as a whole, and not by one of its levels.
        for (const auto& values : parts) tie.explained += shareExplainedBy(binned, values) / toReal(parts.size());
        tie.givesAway = tie.explained >= barFor(labelOf(columns[c], labels), goal[0]) ||
                        (goal[0].isRate && isOnlyFilledAfter(column, parts[0]));
        return tie;
    });
}

}  // namespace tessera
