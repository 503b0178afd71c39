#include "core/views/uplift_views.h"

#include <set>

#include "core/views/record_views.h"

namespace tessera {
namespace {

Grid upliftGrid(const Uplift& uplift) {
    Grid grid{phrase("Gain in booking probability"),
              phrase("For the top {} flights, on searches held out from the fit, with 95% bootstrap intervals. A gain "
                     "is real only if it survives the number of comparisons.",
                     uplift.top),
              {{phrase("Segmentation")},
               {phrase("Segments")},
               {phrase("Over price only")},
               {phrase("Interval")},
               {phrase("Over no segmentation")},
               {phrase("Interval")},
               {phrase("Bookings covered"), phrase("The share of real bookings that were among the flights returned.")},
               {phrase("Real gain")}}};
    const auto span = [](const Estimate& interval) {
        return Cell::words(phrase("{} to {}", percent(interval.low), percent(interval.high)));
    };
    for (const UpliftRow& row : uplift.rows) {
        grid.rows.push_back(
            {{Cell::words(row.name), Cell::number(row.k), Cell::number(row.uplift.value, Cell::Format::Percent),
              span(row.uplift), Cell::number(row.gain.value, Cell::Format::Percent), span(row.gain),
              Cell::number(row.covered, Cell::Format::Percent),
              Cell::words(row.real    ? phrase("yes")
                          : row.k > 1 ? phrase("no")
                                      : "")},
             -1,
             countOf(grid.rows) == uplift.recommended});
    }
    return grid;
}

Figure upliftFigure(const Uplift& uplift) {
    BarChart chart{.valueTitle = phrase("Gain over price only"), .series = {{{}, kAccent}}, .shares = true};
    for (const UpliftRow& row : uplift.rows) {
        if (row.kind == UpliftRow::Kind::PriceOnly ||
            (row.kind == UpliftRow::Kind::Base && row.method != "taste" && !row.real))
            continue;
        chart.categories.push_back(row.name);
        chart.series[0].y.push_back(row.uplift.value);
        chart.series[0].intervals.emplace_back(row.uplift.low, row.uplift.high);
        chart.series[0].labels.push_back(percent(row.uplift.value));
        chart.series[0].colours.push_back(row.kind >= UpliftRow::Kind::Base ? kAccent : kGrey);
    }
    return {phrase("Segments against the controls"),
            phrase("Grey bars are the controls, and whiskers span 95% intervals. Segments are worth only what they add "
                   "to no segmentation."),
            chart};
}

Grid upliftByCountGrid(const Uplift& uplift) {
    std::vector<UpliftRow> rows = uplift.rows;
    std::erase_if(rows, [](const UpliftRow& row) { return row.kind != UpliftRow::Kind::Consensus; });
    rows.insert(rows.end(), uplift.otherCounts.begin(), uplift.otherCounts.end());
    Names methods;
    std::set<int> counts;
    for (const UpliftRow& row : rows) {
        if (std::ranges::count(methods, row.name) == 0) methods.push_back(row.name);
        counts.insert(row.k);
    }
    Grid grid{phrase("Gain by method and number of segments"),
              phrase("Over price only, on held-out searches; no segmentation gains {}. The highest of so many owes "
                     "something to chance.",
                     percent(uplift.rows[1].uplift.value)),
              {{phrase("Method")}}};
    for (const int k : counts) grid.headers.push_back({std::to_string(k)});
    for (const std::string& method : methods) {
        auto& cells = grid.rows.emplace_back(Grid::Row{{Cell::words(method)}}).cells;
        for (const int k : counts) {
            const auto found =
                std::ranges::find_if(rows, [&](const UpliftRow& row) { return row.name == method && row.k == k; });
            cells.push_back(Cell::number(found == rows.end() ? kMissing : found->uplift.value, Cell::Format::Percent));
        }
    }
    return grid;
}

std::string tastesInWords(const Uplift& uplift) {
    Names shifts;
    for (const TasteShift& shift : uplift.shifts)
        shifts.push_back(phrase("{} (likelihood ratio {:.1f} on {} degrees of freedom)", shift.column,
                                shift.likelihoodRatio, uplift.criteria.size()));
    return shifts.empty() ? phrase("Classes of taste in the model that judges the segments: {}.", uplift.classes)
                          : phrase("In the model that judges the segments, tastes shift with {}.", join(shifts));
}

Grid weightsGrid(const Uplift& uplift) {
    const UpliftRow& row = uplift.rows[uplift.recommended];
    Grid grid{phrase("Weights to use: {}", row.name),
              phrase("Return the flights with the lowest sum of weight times value."),
              {{phrase("Segment")}}};
    for (const std::string& criterion : uplift.criteria) grid.headers.push_back({criterion});
    for (std::size_t s = 0; s < row.weights.size(); ++s) {
        auto& cells = grid.rows
                          .emplace_back(Grid::Row{
                              {Cell::words(row.segmentNames.empty() ? phrase("All searches") : row.segmentNames[s])}})
                          .cells;
        for (const double weight : row.weights[s]) cells.push_back(Cell::number(weight));
    }
    return grid;
}

Grid logitGrid(const Uplift& uplift) {
    Grid grid{phrase("The choice model"),
              phrase("One logit on all searches, with a log-likelihood of {:.3f}; its own top flights gain {} in "
                     "sample. {}",
                     uplift.logLikelihood, percent(uplift.inSampleUplift, 2), tastesInWords(uplift)),
              {{phrase("Criterion")}, {phrase("Coefficient")}, {phrase("Standard error")}}};
    for (std::size_t c = 0; c < uplift.criteria.size(); ++c)
        grid.rows.push_back({{Cell::words(uplift.criteria[c]), Cell::number(uplift.coefficients[c]),
                              Cell::number(uplift.standardErrors[c])}});
    return grid;
}

}  // namespace

Section upliftSection(const Uplift& uplift) {
    Section section{phrase("What segments are worth in bookings"), {}, {Paragraph{{}, uplift.conclusion}}};
    section.blocks.insert(section.blocks.end(), uplift.notices.begin(), uplift.notices.end());
    section.blocks.insert(section.blocks.end(), {upliftFigure(uplift), upliftGrid(uplift)});
    if (!uplift.otherCounts.empty()) section.blocks.emplace_back(upliftByCountGrid(uplift));
    section.blocks.insert(section.blocks.end(), {weightsGrid(uplift), logitGrid(uplift), ledgerGrid(uplift.ledger)});
    return section;
}

}  // namespace tessera
