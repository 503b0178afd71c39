#include "core/explain/outcome_profile.h"

#include "core/base/labels.h"
#include "core/base/limits.h"
#include "core/base/statistics.h"
#include "core/schema/column_summary.h"

namespace tessera {
namespace {

/// A smaller difference from the base, as a share of it, changes no decision.
constexpr double kDifferenceThatMatters = 0.15;
constexpr int kDriversTried = 5;
constexpr std::size_t kMostDrivers = 3;
/// Each side of a driver holds at least this share of the segment, and this many customers of each half.
constexpr double kSmallestSideShare = 0.1;
constexpr double kSmallestSide = 15;
/// One-sided, and so about one in twenty over the drivers that are tried.
constexpr double kErrorsOfDriver = 2.33;
/// Conditions that agree on more of the segment are one fact.
constexpr double kSameDriver = 0.85;

/// The column's condition that parts the rows most, with the higher outcome where it holds; and the squares it
/// explains.
std::pair<double, Condition> sharpestCondition(const BinnedColumn& column, const Rows& rows,
                                               const std::vector<double>& results) {
    std::vector<double> counts(column.binCount());
    std::vector<double> sums(column.binCount());
    for (const auto row : rows) {
        if (column.bins[row] == kNoLabel) continue;
        ++counts[column.bins[row]];
        sums[column.bins[row]] += results[row];
    }
    const double count = sumOf(counts);
    const double sum = sumOf(sums);
    const double fewest = std::max(kSmallestSide, kSmallestSideShare * toReal(rows.size()));
    std::pair<double, Condition> best;
    double below = 0;
    double sumBelow = 0;
    for (int place = 0; place + 1 < column.binCount(); ++place) {
        below += counts[place];
        sumBelow += sums[place];
        const double within = column.levels.empty() ? count - below : counts[place];
        const double sumWithin = column.levels.empty() ? sum - sumBelow : sums[place];
        if (std::min(within, count - within) < fewest) continue;
        const double difference = sumWithin / within - (sum - sumWithin) / (count - within);
        // "Is" reads better than "is not".
        const double explained =
            difference * difference * within * (count - within) / count * (difference > 0 ? 1 + 1e-9 : 1);
        if (explained > best.first) best = {explained, {&column, place, difference > 0}};
    }
    return best;
}

bool holdsFor(const Condition& condition, int row) { return condition.holdsInBin(condition.on->bins[row]); }

bool areOneFact(const Condition& a, const Condition& b, const Rows& rows) {
    const auto agreed = std::ranges::count_if(rows, [&](int row) { return holdsFor(a, row) == holdsFor(b, row); });
    return toReal(agreed) > kSameDriver * toReal(rows.size());
}

std::vector<OutcomeDriver> driversAmong(const Rows& rows, const std::vector<BinnedColumn>& columns,
                                        const NameMap& labels, const std::vector<double>& results, bool isRate) {
    const Rows sought(rows.begin(), rows.begin() + std::ssize(rows) / 2);
    const Rows tested(rows.begin() + std::ssize(rows) / 2, rows.end());
    std::vector<std::pair<double, Condition>> ranked;
    ranked.reserve(columns.size());
    for (const BinnedColumn& column : columns) ranked.push_back(sharpestCondition(column, sought, results));
    std::ranges::stable_sort(ranked, std::greater(), [](const auto& entry) { return entry.first; });

    std::vector<OutcomeDriver> drivers;
    std::vector<Condition> tried;
    for (const auto& entry : ranked) {
        const Condition& condition = entry.second;
        if (condition.on == nullptr || countOf(tried) == kDriversTried || drivers.size() == kMostDrivers) break;
        if (std::ranges::any_of(tried, [&](const Condition& other) { return areOneFact(condition, other, sought); }))
            continue;
        tried.push_back(condition);

        std::array<std::vector<double>, 2> sides;
        for (const auto row : tested) sides[holdsFor(condition, row) ? 1 : 0].push_back(results[row]);
        if (toReal(std::min(sides[0].size(), sides[1].size())) < kSmallestSide) continue;
        const OutcomeDriver driver{condition.text(labels), toReal(sides[1].size()) / toReal(tested.size()),
                                   estimateMean(sides[1], isRate), estimateMean(sides[0], isRate)};
        if (driver.with.value - driver.without.value >
            kErrorsOfDriver * std::hypot(driver.with.error(), driver.without.error()))
            drivers.push_back(driver);
    }
    return drivers;
}

Labels whereKnown(Labels segments, const std::vector<double>& results) {
    for (std::size_t row = 0; row < segments.size(); ++row)
        segments[row] = std::isnan(results[row]) ? kNoLabel : segments[row];
    return segments;
}

}  // namespace

int OutcomeProfile::side(int segment) const {
    const Estimate& own = segments[segment].mean;
    const double room = outcome.isRate ? std::min(base.value, 1 - base.value) : std::abs(base.value);
    if (std::abs(own.value - base.value) < kDifferenceThatMatters * room) return 0;
    return toInt(own.low > base.value) - toInt(own.high < base.value);
}

OutcomeProfile profileOutcome(const Outcome& outcome, const std::vector<double>& results, const Measured& measured) {
    const int k = countOf(measured.sizes);
    const Labels known = whereKnown(measured.segments, results);
    const auto enough = hasEnoughCustomers(known, k, measured.people);
    OutcomeProfile profile{.outcome = outcome, .segments = std::vector<OutcomeProfile::Figures>(k)};
    std::vector<double> all;
    int segment = 0;
    for (const Rows& rows : rowsByCluster(known, k)) {
        std::vector<double> own = gather(results, rows);
        all.insert(all.end(), own.begin(), own.end());
        OutcomeProfile::Figures& figures = profile.segments[segment];
        const auto size = toReal(measured.sizes[segment]);
        if (!enough[segment++]) continue;
        figures.mean = estimateMean(own, outcome.isRate);
        if (!outcome.isRate) figures.stake = figures.mean.times(size);
        // The value of one or two leavers would give them away.
        const double events = sumOf(own);
        if (!outcome.isRate || measured.values.empty() || (events > 0 && events < limits::kFewestShown)) continue;
        for (std::size_t i = 0; i < rows.size(); ++i)
            own[i] *= std::isnan(measured.values[rows[i]]) ? 0 : measured.values[rows[i]];
        figures.stake = estimateMean(own, false).times(size);
    }
    if (countOf(all) >= limits::kFewestShown) profile.base = estimateMean(all, outcome.isRate);
    return profile;
}

void addDrivers(OutcomeProfile& profile, const std::vector<BinnedColumn>& columns, const NameMap& labels,
                const std::vector<double>& results, const Labels& segments) {
    const auto members = rowsByCluster(whereKnown(segments, results), countOf(profile.segments));
    for (std::size_t segment = 0; segment < members.size(); ++segment)
        profile.segments[segment].drivers =
            driversAmong(members[segment], columns, labels, results, profile.outcome.isRate);
}

std::string speltAs(const Outcome& outcome, double value) {
    constexpr double kRateWithDecimal = 0.1;
    return outcome.isRate ? percent(value, value < kRateWithDecimal ? 1 : 0) : readable(value);
}

}  // namespace tessera
