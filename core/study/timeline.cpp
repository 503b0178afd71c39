#include <chrono>

#include "core/base/labels.h"
#include "core/base/parallel.h"
#include "core/base/statistics.h"
#include "core/recipe/order_features.h"
#include "core/study/study.h"

namespace tessera {
namespace {

/// Each moment replays the lines, so beyond these only some customers are followed, and the steps grow longer.
constexpr Index kFollowedLines = 600'000;
constexpr int kMostMoments = 16;
constexpr double kDaysPerMonth = 30.4375;
/// Growth is tested over the last third of the history, and at most a year.
constexpr double kGrowthShare = 1.0 / 3;
constexpr double kLongestGrowth = 365;

/// The as-of date, and before it the ends of months, from the earliest on.
std::vector<double> momentDays(const Coverage& coverage, int monthsPerStep) {
    using namespace std::chrono;
    const year_month_day today{sys_days(days(toInt(coverage.asOf)))};
    std::vector<double> moments{coverage.asOf};
    for (year_month month = today.year() / today.month() - months(monthsPerStep - 1);; month -= months(monthsPerStep)) {
        const double end = toReal(sys_days(month / 1).time_since_epoch().count() - 1);
        if (end < coverage.firstDay) return moments;
        moments.insert(moments.begin(), end);
    }
}

/// For each customer, their place among the followed.
Labels placesAmong(const Study& study, const Rows& followed) {
    Labels places(study.placement->segment.size(), kNoLabel);
    for (int place = 0; place < countOf(followed); ++place) places[followed[place]] = place;
    return places;
}

/// Places the followed customers as they stood on earlier days.
class Replayer {
public:
    Replayer(const Study& study, const Rows& followed, const RunContext& context)
        : study_(study), preparation_(study.preparation), context_(context) {
        preparation_.forecast.reset();
        preparation_ = preparation_.forScoring(study.scoredColumns());
        const Passage::Lines& lines = *study.customers->lines;
        const Labels places = placesAmong(study, followed);
        const Rows kept = lines.exclusions.kept([&](int line) { return places[lines.groupOfLine[line]] != kNoLabel; });
        // Aggregate numbers customers by their first line.
        const Labels customerOfLine = renumbered(gather(lines.groupOfLine, kept), places);
        placeOfGroup_.resize(followed.size());
        const Labels groups = compacted(customerOfLine);
        for (std::size_t line = 0; line < groups.size(); ++line) placeOfGroup_[groups[line]] = customerOfLine[line];

        const Aggregate& aggregate = *preparation_.find<Aggregate>();
        Names names;
        for (const Measure& measure : aggregate.measures) names.push_back(measure.name);
        names = aggregate.reads(names);
        names.insert(names.end(), {kKeyColumn, kAgeColumn});
        for (const std::string& name : names) {
            if (!name.empty() && !lines_.find(name)) lines_ = lines_.with(lines.table.at(name).rows(kept));
        }
        joined_ = study.customers->table.rows(gather(followed, placeOfGroup_));
    }

    Labels segmentsOn(double daysAgo) const {
        const Circumstances given{.context = context_.quiet()};
        Passage rows{preparation_.schema, given, lines_, Exclusions(lines_.rowCount())};
        std::vector<double> ages(lines_.rowCount());
        std::ranges::transform(lines_.at(kAgeColumn).numbers(), ages.begin(),
                               [&](double age) { return age < daysAgo ? kMissing : age - daysAgo; });
        rows.exclusions.exclude("later", [&](Index line) { return std::isnan(ages[line]); });
        rows.table = rows.table.with(Column::ofNumbers(kAgeColumn, std::move(ages)));
        for (const Step& step : preparation_.steps | std::views::drop_while([](const Step& own) {
                                    return !std::holds_alternative<Aggregate>(own);
                                })) {
            if (const auto* join = std::get_if<Join>(&step)) {
                for (const auto& name : join->columns | std::views::keys)
                    rows.table = rows.table.with(joined_.at(name).rows(allRows(rows.table.rowCount())));
            } else {
                std::visit([&](const auto& own) { own.apply(rows); }, step);
            }
        }
        const Placement placement = study_.place(rows.table, rows.exclusions.kept(), given.context);
        Labels segments(placeOfGroup_.size(), kNoLabel);
        for (std::size_t group = 0; group < placement.segment.size(); ++group)
            segments[placeOfGroup_[group]] = placement.segment[group];
        return segments;
    }

private:
    const Study& study_;
    Preparation preparation_;
    const RunContext& context_;
    Table lines_;
    /// Holds the columns that came from a second table, which do not change with time.
    Table joined_;
    Rows placeOfGroup_;
};

void addSpendAndCohorts(Timeline& timeline, const History& history, const Study& study) {
    auto& moments = timeline.moments;
    const int steps = countOf(moments);
    const int k = countOf(study.placement->codes);
    for (int step = 0; step < steps; ++step) {
        moments[step].spend.resize(k);
        timeline.cohorts.push_back({step == 0 ? study.customers->coverage.firstDay : moments[step - 1].day + 1, 0,
                                    std::vector<double>(steps - 1 - step)});
    }
    Labels firstStep(timeline.rows.size(), kNoLabel);
    Labels lastStep = firstStep;
    for (const Visit& visit : history) {
        const int step =
            toInt(std::ranges::lower_bound(moments, moments.back().day - visit.age, {}, &Timeline::Moment::day) -
                  moments.begin());
        if (const auto segment = moments[step].segments[visit.customer]; segment != kNoLabel)
            moments[step].spend[segment] += visit.amount;
        if (!visit.buys || std::exchange(lastStep[visit.customer], step) == step) continue;
        if (int& first = firstStep[visit.customer]; first == kNoLabel) {
            ++timeline.cohorts[first = step].customers;
        } else {
            ++timeline.cohorts[first].buying[step - first - 1];
        }
    }
    std::erase_if(timeline.cohorts,
                  [](const Timeline::Cohort& cohort) { return cohort.customers < limits::kFewestShown; });
    for (Timeline::Cohort& cohort : timeline.cohorts) {
        for (double& share : cohort.buying) share /= toReal(cohort.customers);
    }
    for (Timeline::Moment& moment : moments) {
        auto sizes = clusterSizes(moment.segments);
        sizes.resize(k);
        for (int s = 0; s < k; ++s)
            moment.spend[s] =
                sizes[s] > 0 && sizes[s] < limits::kFewestShown ? kMissing : std::round(100 * moment.spend[s]) / 100;
    }
}

std::vector<Timeline::Growth> growthOf(const Labels& then, int k, const History& history, double days) {
    std::vector<double> before(then.size());
    std::vector<double> after(then.size());
    for (const Visit& visit : history) {
        if (visit.age < 2 * days) (visit.age < days ? after : before)[visit.customer] += visit.amount;
    }
    std::vector<Timeline::Growth> growth;
    for (const Rows& members : rowsByCluster(then, k)) {
        Timeline::Growth& own = growth.emplace_back(Timeline::Growth{std::ssize(members)});
        if (own.customers < limits::kFewestShown) continue;
        std::vector<double> changes;
        for (const auto member : members) changes.push_back(after[member] - before[member]);
        own = {own.customers, momentsOf(gather(before, members)).mean, momentsOf(gather(after, members)).mean,
               estimateMean(changes, false)};
    }
    return growth;
}

}  // namespace

Timeline timelineOf(const Study& study, const RunContext& context) {
    const Customers& customers = *study.customers;
    const double days = customers.coverage.asOf - customers.coverage.firstDay + 1;
    if (days < 2 * kDaysPerMonth) return {};
    Timeline timeline{.rows = customers.exclusions.kept()};
    const double share = toReal(kFollowedLines) / toReal(customers.ledgers[0].used.count);
    if (share < 1)
        std::erase_if(timeline.rows,
                      [&](int row) { return toReal(hashOf(customers.ids.text(row))) * 0x1.0p-64 > share; });
    if (timeline.rows.empty()) return {};
    // Months, quarters, half years, and then years.
    while (days > kMostMoments * kDaysPerMonth * timeline.monthsPerStep)
        timeline.monthsPerStep *= timeline.monthsPerStep == 1 ? 3 : 2;

    const Replayer replayer(study, timeline.rows, context);
    const auto moments = momentDays(customers.coverage, timeline.monthsPerStep);
    timeline.growthDays = std::min(kLongestGrowth, std::floor(kGrowthShare * days));
    auto placed = parallelMap(std::ssize(moments), context, [&](Index i) {
        return replayer.segmentsOn(i + 1 < std::ssize(moments) ? moments.back() - moments[i] : timeline.growthDays);
    });
    const Labels then = std::exchange(placed.back(), gather(study.placement->segment, timeline.rows));
    for (std::size_t i = 0; i < moments.size(); ++i) timeline.moments.push_back({moments[i], std::move(placed[i])});

    const History history = historyOfLines(*customers.lines, placesAmong(study, timeline.rows));
    addSpendAndCohorts(timeline, history, study);
    timeline.growth = growthOf(then, countOf(study.placement->codes), history, timeline.growthDays);
    return timeline;
}

}  // namespace tessera
