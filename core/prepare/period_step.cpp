#include <algorithm>
#include <cmath>

#include "core/base/labels.h"
#include "core/base/statistics.h"
#include "core/prepare/steps.h"

namespace tessera {
namespace {

// A mistyped year leaves a few lines beyond a gap that is far longer than any among the rest. The more lines lie
// beyond it, the longer it must be; and since a shop may begin slowly, an early gap must be longer still.
constexpr Index kFewestLines = 20;
constexpr Index kFewLines = 5;
constexpr Index kOneIn = 20;
constexpr double kTimesUsualGap = 3;
constexpr double kGapBeforeFewLines = 90;
constexpr double kGapBeforeLateLines = 730;
constexpr double kGapAfterEarlyLines = 3000;

/// The first and the last of the sorted days that are no strays.
std::pair<double, double> plausibleDays(const std::vector<double>& days) {
    const Index count = std::ssize(days);
    if (count == 0) return {kMissing, kMissing};
    std::pair bounds(days.front(), days.back());
    if (count < kFewestLines) return bounds;
    const Index tail = std::max(kFewLines, count / kOneIn);
    const auto gapBefore = [&](Index line) { return days[line] - days[line - 1]; };
    double unusual = 0;
    for (Index line = tail + 1; line < count - tail; ++line)
        unusual = std::max(unusual, kTimesUsualGap * gapBefore(line));
    for (Index line = 1; line <= tail; ++line) {
        if (gapBefore(line) > std::max(unusual, kGapAfterEarlyLines)) bounds.first = days[line];
    }
    for (Index line = count - 1; line >= count - tail; --line) {
        if (gapBefore(line) > std::max(unusual, line >= count - kFewLines ? kGapBeforeFewLines : kGapBeforeLateLines))
            bounds.second = days[line - 1];
    }
    return bounds;
}

std::pair<std::string, std::string> plausibleDaysInSql(const std::string& day, Query& query) {
    const auto n = Query::number;
    const std::string inOrder = fmt::format("OVER (PARTITION BY {0} IS NULL ORDER BY {0})", day);
    const std::string line = query.let("ROW_NUMBER() " + inOrder + " - 1");
    const std::string before = query.let(fmt::format("LAG({}) {}", day, inOrder));
    const std::string count = query.let(fmt::format("COUNT({}) OVER ()", day));
    const std::string gap =
        query.let(fmt::format("CASE WHEN {} >= {} THEN {} - {} END", count, kFewestLines, day, before));
    const std::string tail = query.let(fmt::format("CASE WHEN {0} >= {1} THEN FLOOR({0} / {2}) ELSE {3} END", count,
                                                   kFewLines * kOneIn, n(kOneIn), kFewLines));
    const std::string unusual =
        query.let(fmt::format("{0} * MAX(CASE WHEN {1} > {2} AND {1} < {3} - {2} THEN {4} END) OVER ()",
                              n(kTimesUsualGap), line, tail, count, gap));
    const std::string first = fmt::format(
        "COALESCE(MAX(CASE WHEN {0} <= {1} AND {2} > {3} AND {2} > {4} THEN {5} END) OVER (), MIN({5}) OVER ())", line,
        tail, gap, unusual, n(kGapAfterEarlyLines), day);
    const std::string last = fmt::format(
        "COALESCE(MIN(CASE WHEN {0} >= {1} - {2} AND {3} > {4} AND {3} > CASE WHEN {0} >= {1} - {5} THEN {6} ELSE {7} "
        "END THEN {8} END) OVER (), MAX({9}) OVER ())",
        line, count, tail, gap, unusual, kFewLines, n(kGapBeforeFewLines), n(kGapBeforeLateLines), before, day);
    return {query.let(first), query.let(last)};
}

/// `days` only lends its memory.
template <class Days>
Coverage coverageOf(const Days& dates, const Exclusions& exclusions, double asOf, std::vector<double>& days) {
    days.clear();
    for (Index line = 0; line < std::ssize(dates); ++line) {
        if (exclusions.isKept(line) && !std::isnan(dates[line])) days.push_back(dates[line]);
    }
    if (days.empty()) return {kMissing, asOf};
    const auto bulk = days.begin() + std::ssize(days) / kOneIn;
    std::ranges::nth_element(days, bulk);
    return {std::ranges::min(days), asOf, asOf - *bulk + 1};
}

}  // namespace

void Period::apply(Passage& rows) const {
    const Column& column = rows.table.at(date);
    const auto dates = column.numbers() | std::views::transform([](double time) { return std::floor(time); });
    // One buffer serves the sorted days, those that are kept, and then the ages.
    std::vector<double> ages = sortedValues(column.numbers());
    for (double& day : ages) day = std::floor(day);
    const auto [first, last] = plausibleDays(ages);
    const double asOf = std::isnan(rows.given.asOf) ? last - heldBack : std::floor(rows.given.asOf);
    const Index before = rows.exclusions.keptCount();
    rows.exclusions.exclude(phrase("its date lies far from all others"), [&, first = first, last = last](Index line) {
        return dates[line] < first || dates[line] > std::max(last, asOf);
    });
    if (const Index strays = before - rows.exclusions.keptCount(); strays > 0) {
        rows.notices.push_back(
            {Notice::Level::Info,
             Notice::Topic::Prepare,
             phrase("Lines set aside because their dates lie far outside {} to {}, as after a mistyped year: {}.",
                    isoDate(first), isoDate(last), grouped(toReal(strays))),
             "stray-dates",
             {{phrase("Count up to another day"), "orders.as_of"}}});
    }
    if (asOf < last) {
        std::vector<double> ahead(dates.size(), kMissing);
        for (Index line = 0; line < std::ssize(ahead); ++line) {
            if (rows.exclusions.isKept(line) && dates[line] > asOf) ahead[line] = dates[line] - asOf;
        }
        rows.table = rows.table.with(Column::ofNumbers(kAheadColumn, std::move(ahead)));
    }
    rows.exclusions.exclude(phrase("after the as-of date"), [&](Index line) { return dates[line] > asOf; });
    rows.coverage = coverageOf(dates, rows.exclusions, asOf, ages);

    constexpr double kShortOf = 0.8;
    if (rows.coverage.bulkDays < kShortOf * bulkDays) {
        askUnlessAccepted(
            rows.given.settings, "short-period",
            phrase("Nearly all of these orders fall within {} days, and the study counted {}. Customers who also "
                   "bought before {} would look "
                   "less valuable than they are: add their earlier orders to the file.",
                   grouped(rows.coverage.bulkDays), grouped(days), isoDate(asOf + 1 - rows.coverage.bulkDays)),
            phrase("These customers had bought nothing before"));
    }
    ages.assign(dates.size(), kMissing);
    const auto isEarlier = [&](Index line) { return days > 0 && asOf - dates[line] >= days; };
    for (Index line = 0; line < std::ssize(ages); ++line) {
        if (rows.exclusions.isKept(line) && (agesEarlierLines || !isEarlier(line))) ages[line] = asOf - dates[line];
    }
    rows.exclusions.exclude(phrase("before the window that the study covers"), isEarlier);
    if (days > 0) rows.coverage.firstDay = std::max(rows.coverage.firstDay, asOf + 1 - days);
    rows.table = rows.table.with(Column::ofNumbers(kAgeColumn, std::move(ages)));
}

void Period::write(SqlPassage& rows) const {
    Query& query = rows.query;
    const std::string day = query.let("FLOOR(" + rows.scope.at(date).sql + ")");
    const auto [first, last] = plausibleDaysInSql(day, query);
    rows.require(fmt::format("{} BETWEEN {} AND {}", day, first, last));
    const std::string recent = fmt::format("{} - {} < {}", last, day, Query::number(days));
    if (!agesEarlierLines) rows.require(recent);
    rows.scope.define(kAgeColumn,
                      {query.let(fmt::format("CASE WHEN {} = 1 THEN {} - {} END", rows.kept(), last, day))});
    rows.require(recent);
}

Names Period::reads(const Names& /*later*/) const { return {date}; }

}  // namespace tessera
