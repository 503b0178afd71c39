#include "core/views/order_views.h"

#include "core/recipe/order_features.h"
#include "core/views/segment_views.h"

namespace tessera {
namespace {

double meanIn(const Study& study, const std::string& column, int segment) {
    const Trait* trait = traitOf(study.breakdown.traits, column);
    return trait ? trait->segments[segment].mean : kMissing;
}

bool standsOut(const Assortment::Ranking& ranking, const Assortment::Entry& entry) {
    return std::ranges::count(ranking.marked, entry.level, &Assortment::Entry::level) > 0;
}

Cell timesCell(double index, bool beyondChance) {
    Cell cell = Cell::number(std::round(100 * index) / 100);
    cell.text = fmt::format("{:.1f}×", index);
    if (beyondChance) cell.shade = std::clamp(std::log2(index) / 2, 0.15, 1.0);
    return cell;
}

Figure tenthsFigure(const Forecast& forecast) {
    BarChart chart{.valueTitle = phrase("Spend for each customer"),
                   .series = {{.name = phrase("Predicted"), .colour = kAccent, .y = forecast.predictedByTenth},
                              {.name = phrase("Actual"), .colour = kGrey, .y = forecast.actualByTenth}}};
    for (Series& series : chart.series) std::ranges::transform(series.y, std::back_inserter(series.labels), readable);
    while (chart.categories.size() < forecast.actualByTenth.size())
        chart.categories.push_back(chart.categories.empty() ? phrase("1 (highest forecast)")
                                                            : std::to_string(chart.categories.size() + 1));
    return {phrase("The back-test, by tenth of the customers"),
            phrase("A good forecast ranks them rightly, and has bars of equal length."), chart};
}

}  // namespace

Grid outlookGrid(const Study& study) {
    const auto& forecast = study.preparation.forecast;
    Grid grid{forecast ? phrase("The next {} days", forecast->horizon) : phrase("Who is about to lapse"),
              phrase("Repeat buyers are about to lapse when {} to {} of their usual waits have passed since their last "
                     "purchase.",
                     kLate, kGone),
              {{phrase("Segment")}}};
    if (forecast) {
        grid.headers.insert(grid.headers.end(),
                            {{phrase("Still customers"), phrase("The mean chance of buying again within a year, or "
                                                                "within four of their usual waits if that is longer.")},
                             {phrase("Expected spend")},
                             {phrase("Each")},
                             {phrase("At risk"), phrase("What those who may have left would spend if they had not.")}});
    }
    grid.headers.insert(grid.headers.end(), {{phrase("About to lapse")}, {phrase("Their spend so far")}});
    const auto segments = study.segments();
    for (const auto s : study.breakdown.ranked()) {
        const Segment& segment = segments[s];
        auto& cells = grid.rows.emplace_back(Grid::Row{{Cell::words(titleOf(segment), segment.colour)}, s}).cells;
        const auto size = toReal(segment.size);
        const double each = meanIn(study, kExpectedSpendColumn, s);
        if (forecast) {
            cells.insert(
                cells.end(),
                {Cell::number(meanIn(study, kAliveColumn, s), Cell::Format::Percent),
                 Cell::number(size * each, Cell::Format::Whole).in(study.currency),
                 Cell::number(each).in(study.currency),
                 Cell::number(size * meanIn(study, kAtRiskColumn, s), Cell::Format::Whole).in(study.currency)});
        }
        cells.insert(cells.end(), {Cell::number(study.orders->late[s], Cell::Format::Whole),
                                   Cell::number(study.orders->lateSpend[s], Cell::Format::Whole).in(study.currency)});
    }
    return grid;
}

std::string testedTotalInWords(const Forecast& forecast) {
    if (forecast.actualTotal <= 0) return {};
    const double miss = forecast.trials[toInt(forecast.way)].total / forecast.actualTotal - 1;
    return miss < 0 ? phrase("Tested on the file's last {} days, the total was {} too low.", forecast.testedDays,
                             wholePercent(-miss))
                    : phrase("Tested on the file's last {} days, the total was {} too high.", forecast.testedDays,
                             wholePercent(miss));
}

std::vector<ReportBlock> forecastBlocks(const Study& study) {
    if (!study.preparation.forecast) {
        const auto why = std::ranges::find(study.notices, "no-forecast", &Notice::code);
        return why == study.notices.end() ? std::vector<ReportBlock>()
                                          : std::vector<ReportBlock>{Paragraph{{}, why->text}};
    }
    const Forecast& forecast = *study.preparation.forecast;
    std::string text = phrase(
        "The last {} days of the file were foretold from the days before, for {} customers. {} erred least, and makes "
        "the forecast.",
        forecast.testedDays, grouped(toReal(forecast.testedCustomers)), nameOf(forecast.way));
    text = trimmed(text + " " + testedTotalInWords(forecast));
    text += " " + phrase("No way knows of seasons, or of customers still to come.");
    if (forecast.horizon > forecast.models.days)
        text += " " +
                phrase("The forecast looks further ahead than the {} days of orders look back.", forecast.models.days);

    Grid ways{phrase("Ways of forecasting"),
              {},
              {{phrase("Way")},
               {phrase("Error for each customer"), phrase("The root mean square error of the spend.")},
               {phrase("Predicted total")},
               {phrase("Actual total")}}};
    for (const Forecast::Trial& trial : forecast.trials) {
        ways.rows.push_back(
            {{Cell::words(nameOf(trial.way)), Cell::number(trial.error), Cell::number(trial.total, Cell::Format::Whole),
              Cell::number(forecast.actualTotal, Cell::Format::Whole)},
             -1,
             trial.way == forecast.way});
    }
    return {Paragraph{phrase("How good is the forecast?"), text}, ways, tenthsFigure(forecast)};
}

Grid assortmentGrid(const Study& study, const Assortment& assortment) {
    const std::string label = labelOf(assortment.column, study.labels);
    Grid grid{
        phrase("{} by segment", label),
        phrase("The largest by spend, and in orange those that stand out from other customers by more than chance."),
        {{phrase("Segment")},
         {label},
         {phrase("Share of spend")},
         {phrase("Against all"), phrase("That share of spend, over the same share among all customers.")},
         {phrase("Share of members")},
         {phrase("Against all"), phrase("That share of members, over the same share among all customers.")}}};
    const auto segments = study.segments();
    for (const auto s : study.breakdown.ranked()) {
        const Assortment::Ranking& ranking = assortment.segments[s];
        auto entries = ranking.top;
        std::ranges::copy_if(ranking.marked, std::back_inserter(entries), [&](const Assortment::Entry& entry) {
            return std::ranges::count(ranking.top, entry.level, &Assortment::Entry::level) == 0;
        });
        for (const Assortment::Entry& entry : entries) {
            grid.rows.push_back({{Cell::words(titleOf(segments[s]), segments[s].colour), Cell::words(entry.level),
                                  Cell::number(entry.spend, Cell::Format::Percent),
                                  timesCell(entry.spendIndex, standsOut(ranking, entry)),
                                  Cell::number(entry.buyers, Cell::Format::Percent),
                                  timesCell(entry.buyerIndex, standsOut(ranking, entry))},
                                 s});
        }
    }
    return grid;
}

Grid purchasesGrid(const Study& study, int segment, std::size_t mostRows) {
    Grid grid{phrase("What they buy, and where"),
              {},
              {{""},
               {""},
               {phrase("Share of spend")},
               {phrase("Against all"), phrase("That share, over the same share among all customers.")}}};
    const auto& assortments = study.orders->assortments;
    // Each column's best comes before any column's second best.
    std::vector<std::vector<const Assortment::Entry*>> picked(assortments.size());
    std::size_t rows = 0;
    for (std::size_t rank = 0; rank < mostRows; ++rank) {
        for (const auto list : {&Assortment::Ranking::top, &Assortment::Ranking::marked}) {
            for (std::size_t a = 0; a < assortments.size() && rows < mostRows; ++a) {
                const auto& entries = assortments[a].segments[segment].*list;
                if (rank >= entries.size() ||
                    std::ranges::count(picked[a], entries[rank].level, &Assortment::Entry::level) > 0)
                    continue;
                picked[a].push_back(&entries[rank]);
                ++rows;
            }
        }
    }
    for (std::size_t a = 0; a < assortments.size(); ++a) {
        std::ranges::sort(picked[a], std::greater(), &Assortment::Entry::spend);
        for (const Assortment::Entry* entry : picked[a])
            grid.rows.push_back({{Cell::words(labelOf(assortments[a].column, study.labels)), Cell::words(entry->level),
                                  Cell::number(entry->spend, Cell::Format::Percent),
                                  timesCell(entry->spendIndex, standsOut(assortments[a].segments[segment], *entry))}});
    }
    return grid;
}

Grid rfmGrid(const Study& study) {
    const RfmGrid& cells = study.orders->rfmGrid;
    Grid grid{phrase("The five-by-five RFM grid"),
              phrase("Customers by fifths of recency and of orders, with their average spend. Darker cells hold more "
                     "of the spend."),
              {{phrase("Recency")}}};
    for (int orders = 1; orders <= cells.customers.cols(); ++orders)
        grid.headers.push_back({orders == 1                        ? phrase("1: fewest orders")
                                : orders == cells.customers.cols() ? phrase("5: most orders")
                                                                   : std::to_string(orders)});
    const double most = cells.spend.array().isNaN().select(0, cells.spend).maxCoeff();
    for (Index recency = cells.customers.rows() - 1; recency >= 0; --recency) {
        auto& row = grid.rows
                        .emplace_back(Grid::Row{
                            {Cell::words(recency == 0                            ? phrase("1: longest ago")
                                         : recency + 1 == cells.customers.rows() ? phrase("5: most recent")
                                                                                 : std::to_string(recency + 1))}})
                        .cells;
        for (Index orders = 0; orders < cells.customers.cols(); ++orders) {
            Cell& cell = row.emplace_back(Cell::number(cells.customers(recency, orders), Cell::Format::Whole));
            const double spend = cells.spend(recency, orders);
            if (std::isnan(spend)) continue;
            cell.text = phrase("{} at {}", cell.text, readable(spend / *cell.value));
            cell.shade = most > 0 ? -std::sqrt(std::max(0.0, spend) / most) : 0;
        }
    }
    return grid;
}

}  // namespace tessera
