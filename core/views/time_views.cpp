#include "core/views/time_views.h"

#include "core/base/labels.h"
#include "core/views/movement_views.h"
#include "core/views/segment_views.h"

namespace tessera {
namespace {

std::string stepName(int months) {
    return months == 1 ? phrase("month") : months == 3 ? phrase("quarter") : phrase("{} months", months);
}

std::string sampleRemark(const Study& study) {
    const Index followed = std::ssize(study.orders->timeline.rows);
    return followed == study.ledger().used.count
               ? ""
               : " " + phrase("It follows a sample of {} customers.", grouped(toReal(followed)));
}

XyChart linesBySegment(const Study& study, const std::string& measure,
                       const std::function<std::vector<double>(const Timeline::Moment&)>& valuesOf) {
    XyChart chart{.yTitle = measure, .datesX = true};
    for (const Segment& segment : study.segments())
        chart.series.push_back({titleOf(segment), segment.colour, Series::Style::LineAndDots});
    for (const Timeline::Moment& moment : study.orders->timeline.moments) {
        std::vector<double> values = valuesOf(moment);
        values.resize(chart.series.size());
        for (int s = 0; s < countOf(values); ++s) {
            Series& series = chart.series[s];
            series.add(moment.day, values[s]);
            series.tips.push_back(fmt::format("{}\n{}: {}", series.name, isoDate(moment.day), grouped(values[s])));
            series.ids.push_back(s);
        }
    }
    return chart;
}

/// For each followed customer, the id of their flow; kNoLabel for one who is in no segment at the end.
Labels movesOf(const Study& study, int from, int to) {
    const auto& moments = study.orders->timeline.moments;
    const int k = countOf(study.placement->codes);
    Labels moves = moments[to].segments;
    for (std::size_t i = 0; i < moves.size(); ++i) {
        const int before = moments[from].segments[i];
        if (moves[i] != kNoLabel) moves[i] += k * (before == kNoLabel ? k : before);
    }
    return moves;
}

}  // namespace

Figure sizesOverTime(const Study& study) {
    return {phrase("Customers over time"),
            phrase("Today's segments, given by the orders up to each day. The earliest days have little history, so "
                   "customers look newer and smaller then.") +
                sampleRemark(study),
            linesBySegment(study, phrase("Customers"), [](const Timeline::Moment& moment) {
                const auto sizes = clusterSizes(moment.segments);
                return std::vector<double>(sizes.begin(), sizes.end());
            })};
}

Figure spendOverTime(const Study& study) {
    return {
        phrase("Spend over time"),
        phrase("Net spend in each {}, by the customers' segments at its end. The first and the last may be cut short.",
               stepName(study.orders->timeline.monthsPerStep)) +
            sampleRemark(study),
        linesBySegment(study, phrase("Net spend"), &Timeline::Moment::spend)};
}

Grid cohortGrid(const Study& study) {
    const Timeline& timeline = study.orders->timeline;
    Grid grid{phrase("Retention by cohort"),
              phrase("Of those who first bought in one {}, the share who bought in each later one. The first cohort "
                     "also holds all who had bought before the file begins.",
                     stepName(timeline.monthsPerStep)) +
                  sampleRemark(study),
              {{phrase("First bought from")}, {phrase("Customers")}}};
    for (int step = 1; step < countOf(timeline.moments); ++step) grid.headers.push_back({fmt::format("+{}", step)});
    for (const Timeline::Cohort& cohort : timeline.cohorts) {
        auto& cells = grid.rows
                          .emplace_back(Grid::Row{{Cell::words(isoDate(cohort.firstDay)),
                                                   Cell::number(toReal(cohort.customers), Cell::Format::Whole)}})
                          .cells;
        for (const double share : cohort.buying) {
            Cell& cell = cells.emplace_back(Cell::number(share, Cell::Format::Percent));
            std::tie(cell.text, cell.shade) = std::pair(percent(share, 0), -share);
        }
        cells.resize(grid.headers.size());
    }
    return grid;
}

Grid growthGrid(const Study& study) {
    const Timeline& timeline = study.orders->timeline;
    Grid grid{phrase("Who really grew"),
              phrase("Customers by their segment on {}, with what each spent in the {} days before and after. A season "
                     "moves all segments alike.",
                     isoDate(timeline.moments.back().day - timeline.growthDays), timeline.growthDays) +
                  sampleRemark(study),
              {{phrase("Segment then")},
               {phrase("Customers")},
               {phrase("Before")},
               {phrase("After")},
               {phrase("Likely change")},
               {""}}};
    for (const Segment& segment : study.segments()) {
        const Timeline::Growth& own = timeline.growth[grid.rows.size()];
        const int side = toInt(own.change.low > 0) - toInt(own.change.high < 0);
        const bool known = !std::isnan(own.change.value);
        grid.rows.push_back(
            {{Cell::words(titleOf(segment), segment.colour), Cell::number(toReal(own.customers), Cell::Format::Whole),
              Cell::number(own.before), Cell::number(own.after),
              Cell::words(known ? phrase("{} to {}", readable(own.change.low), readable(own.change.high)) : ""),
              Cell::words(!known ? ""
                                 : std::array{phrase("shrank"), phrase("no clear change"), phrase("grew")}[side + 1])},
             countOf(grid.rows)});
        grid.rows.back().cells.back().shade = side / 2.0;
    }
    return grid;
}

Figure movesFigure(const Study& study, int from, int to) {
    const auto& moments = study.orders->timeline.moments;
    FlowChart chart{isoDate(moments[from].day), isoDate(moments[to].day), nodesOf(study), nodesOf(study)};
    chart.left.push_back({phrase("New"), kGrey});
    const int k = countOf(chart.right);
    const auto sizes = clusterSizes(movesOf(study, from, to));
    for (int id = 0; id < countOf(sizes); ++id) {
        if (sizes[id] > 0) chart.flows.push_back({id / k, id % k, toReal(sizes[id]), id});
    }
    return {phrase("Who moved where"), std::string(trimmed(sampleRemark(study))), chart};
}

Rows customersOfMove(const Study& study, int from, int to, int id) {
    const Labels moves = movesOf(study, from, to);
    Rows rows;
    for (std::size_t i = 0; i < moves.size(); ++i) {
        if (moves[i] == id) rows.push_back(study.orders->timeline.rows[i]);
    }
    return rows;
}

}  // namespace tessera
