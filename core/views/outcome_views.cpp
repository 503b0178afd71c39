#include "core/views/outcome_views.h"

#include "core/base/labels.h"
#include "core/base/statistics.h"
#include "core/study/terms.h"
#include "core/views/record_views.h"
#include "core/views/segment_views.h"

namespace tessera {
namespace {

/// The segments' shares of the customers and of the outcome.
struct Shares {
    std::vector<double> customers;
    std::vector<double> outcome;
    /// Otherwise the outcome's shares mean nothing.
    bool addsUp = true;
};

Shares sharesOf(const Breakdown& breakdown, const OutcomeProfile& profile) {
    Shares shares;
    for (std::size_t s = 0; s < breakdown.segments.size(); ++s) {
        shares.customers.push_back(toReal(breakdown.segments[s].size));
        shares.outcome.push_back(
            breakdown.segments[s].size == 0 ? 0 : shares.customers.back() * profile.segments[s].mean.value);
    }
    shares.addsUp =
        sumOf(shares.outcome) > 0 && std::ranges::all_of(shares.outcome, [](double total) { return total >= 0; });
    for (auto* values : {&shares.customers, &shares.outcome}) {
        const double total = sumOf(*values);
        for (double& value : *values) value /= total;
    }
    return shares;
}

Rows highestFirst(const OutcomeProfile& profile) {
    return orderBy(std::ssize(profile.segments),
                   [&](int s) { return std::fmin(-profile.segments[s].mean.value, kInfinity); });
}

std::string rangeInWords(const Outcome& outcome, const Estimate& estimate) {
    if (std::isnan(estimate.value)) return {};
    return outcome.isRate ? phrase("{} to {}", percent(estimate.low), percent(estimate.high))
                          : phrase("{} to {}", readable(estimate.low), readable(estimate.high));
}

Cell meanCell(const Outcome& outcome, double mean) {
    return Cell::number(mean, outcome.isRate ? Cell::Format::Percent : Cell::Format::General);
}

std::string stakeName(const Outcome& outcome) { return outcome.isRate ? phrase("Value at stake") : phrase("Total"); }

}  // namespace

Paragraph OutcomeView::finding() const {
    const OutcomeProfile& profile = breakdown.outcomes[outcome];
    const Shares shares = sharesOf(breakdown, profile);
    const std::string label = uncapitalised(profile.outcome.label);
    const std::string overall = phrase("Overall, {} is {} ({}).", label, speltAs(profile.outcome, profile.base.value),
                                       rangeInWords(profile.outcome, profile.base));

    Rows above = allRows(std::ssize(profile.segments));
    std::erase_if(above, [&](int s) { return profile.side(s) <= 0; });
    if (above.empty()) return {phrase("No segment stands out for high {}.", label), overall};
    std::ranges::sort(above, {}, [&](int s) { return -profile.segments[s].mean.value; });
    const std::string who = namesInWords(study.edited(breakdown), above);
    const std::string customers = wholePercent(sumOf(gather(shares.customers, above)));
    return {shares.addsUp ? phrase("{} of customers account for {} of {}.", customers,
                                   wholePercent(sumOf(gather(shares.outcome, above))), label)
                          : phrase("{} of customers are in segments with clearly higher {}.", customers, label),
            phrase("They are {}. {}", who, overall)};
}

Grid OutcomeView::grid() const {
    const OutcomeProfile& profile = breakdown.outcomes[outcome];
    const Outcome& own = profile.outcome;
    const Shares shares = sharesOf(breakdown, profile);
    const bool hasStake =
        std::ranges::any_of(profile.segments, [](const auto& figures) { return !std::isnan(figures.stake.value); });
    Grid grid{phrase("{} by segment", own.label),
              std::ranges::any_of(study.stages, &Stage::followsGoal)
                  ? phrase("Each customer counts where a model that had not seen them puts them.")
                  : "",
              {{phrase("Segment")},
               {phrase("Customers")},
               {own.isRate ? phrase("Rate") : phrase("Average")},
               {phrase("Likely range"), phrase("The 95% interval.")},
               {phrase("Lift"), phrase("Times the figure of all customers.")},
               {phrase("Share of all"), phrase("The segment's part of all {}.", uncapitalised(own.label))}}};
    if (hasStake) grid.headers.push_back({stakeName(own)});
    if (hasStake && own.isRate) {
        grid.caption =
            trimmed(grid.caption + " " +
                    phrase("At stake is the value ({}) of the members who count towards the rate.", valueName(study)));
    }
    const auto segments = study.edited(breakdown);
    for (const auto s : highestFirst(profile)) {
        const OutcomeProfile::Figures& figures = profile.segments[s];
        Grid::Row row{
            {Cell::words(titleOf(segments[s]), segments[s].colour),
             Cell::number(toReal(segments[s].size), Cell::Format::Whole), meanCell(own, figures.mean.value),
             Cell::words(rangeInWords(own, figures.mean)), Cell::number(std::round(100 * profile.lift(s)) / 100),
             Cell::number(shares.addsUp ? shares.outcome[s] : kMissing, Cell::Format::Percent)},
            s};
        row.cells[0].tip = titleOf(segments[s]) + "\n" + segments[s].wording.description;
        row.cells[2].shade = profile.side(s) * std::fmin(1, std::abs(std::log2(profile.lift(s))));
        if (!std::isnan(profile.lift(s))) row.cells[4].text = fmt::format("{:.2f}×", profile.lift(s));
        if (hasStake)
            row.cells.push_back(
                Cell::number(figures.stake.value, Cell::Format::Whole).in(own.isRate ? study.currency : ""));
        if (!std::isnan(figures.stake.value))
            row.cells.back().tip = phrase("{} to {}", grouped(figures.stake.low), grouped(figures.stake.high));
        grid.rows.push_back(std::move(row));
    }
    return grid;
}

Figure OutcomeView::bars() const {
    const OutcomeProfile& profile = breakdown.outcomes[outcome];
    BarChart chart{.series = {{{}, kGrey}}, .shares = profile.outcome.isRate};
    Series& series = chart.series[0];
    const auto add = [&](const std::string& name, const Estimate& mean, Colour colour, int id) {
        if (std::isnan(mean.value)) return;
        chart.categories.push_back(name);
        series.y.push_back(mean.value);
        series.intervals.emplace_back(mean.low, mean.high);
        series.labels.push_back(speltAs(profile.outcome, mean.value));
        series.tips.push_back(name + "\n" + rangeInWords(profile.outcome, mean));
        series.colours.push_back(colour);
        series.ids.push_back(id);
    };
    const auto segments = study.edited(breakdown);
    for (const auto s : highestFirst(profile))
        add(titleOf(segments[s]), profile.segments[s].mean, segments[s].colour, s);
    add(phrase("All customers"), profile.base, kGrey, -1);
    return {profile.outcome.label, {}, chart, finding().lead};
}

std::optional<Figure> OutcomeView::gains() const {
    const OutcomeProfile& profile = breakdown.outcomes[outcome];
    const Shares shares = sharesOf(breakdown, profile);
    if (!shares.addsUp) return std::nullopt;
    const std::string label = uncapitalised(profile.outcome.label);
    XyChart chart{.xTitle = phrase("Share of customers"),
                  .yTitle = phrase("Share of {}", label),
                  .series = {{phrase("Picking at random"), kGrey, Series::Style::Dashed, {0, 1}, {0, 1}}},
                  .sharesX = true,
                  .sharesY = true};
    const auto segments = study.edited(breakdown);
    double customers = 0;
    double reached = 0;
    for (const auto s : highestFirst(profile)) {
        Series stretch{.colour = segments[s].colour,
                       .x = {customers, customers + shares.customers[s]},
                       .y = {reached, reached + shares.outcome[s]}};
        customers = stretch.x[1];
        reached = stretch.y[1];
        const std::string tip = phrase("Up to {}\n{} of customers, {} of {}", titleOf(segments[s]),
                                       percent(customers, 0), percent(reached, 0), label);
        chart.series.push_back(std::move(stretch));
        chart.series.push_back(
            {{}, segments[s].colour, Series::Style::Dots, {customers}, {reached}, {segments[s].code}, {tip}, {s}});
    }
    return Figure{phrase("Gains"),
                  phrase("How much of all {} you reach by taking segments from the highest down.", label), chart};
}

Grid OutcomeView::drivers(int only) const {
    const OutcomeProfile& profile = breakdown.outcomes[outcome];
    Grid grid{only < 0 ? phrase("What drives {} within each segment", uncapitalised(profile.outcome.label))
                       : phrase("What drives {} here", uncapitalised(profile.outcome.label)),
              phrase("Found on half of the members, and measured on the other half. It goes with the outcome, and need "
                     "not cause it."),
              {{phrase("Where")},
               {phrase("Share of segment")},
               {phrase("With it")},
               {phrase("Likely range")},
               {phrase("Without it")}}};
    if (only < 0) grid.headers.insert(grid.headers.begin(), {phrase("Segment")});
    const auto segments = study.edited(breakdown);
    for (const auto s : only < 0 ? highestFirst(profile) : Rows{only}) {
        for (const OutcomeDriver& driver : profile.segments[s].drivers) {
            Grid::Row row{
                {Cell::words(capitalised(driver.condition)), Cell::number(driver.share, Cell::Format::Percent),
                 meanCell(profile.outcome, driver.with.value), Cell::words(rangeInWords(profile.outcome, driver.with)),
                 meanCell(profile.outcome, driver.without.value)},
                s};
            row.cells.back().tip = rangeInWords(profile.outcome, driver.without);
            if (only < 0) row.cells.insert(row.cells.begin(), Cell::words(segments[s].code, segments[s].colour));
            grid.rows.push_back(std::move(row));
        }
    }
    return grid;
}

}  // namespace tessera
