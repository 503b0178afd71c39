#include "core/views/order_views.h"

#include "core/recipe/order_features.h"
#include "core/views/segment_views.h"

namespace tessera {
namespace {

double meanIn(const Study& study, const std::string& column, int segment) {
    const Trait* trait = traitOf(study.breakdown.traits, column);
    return trait ? trait->segments[segment].mean : kMissing;
}

Cell timesCell(double index) {
    Cell cell = Cell::number(std::round(100 * index) / 100);
    cell.text = fmt::format("{:.1f}×", index);
    cell.shade = std::clamp(std::log2(index) / 2, -1.0, 1.0);
    return cell;
}

std::vector<Grid::Header> entryHeaders(std::vector<Grid::Header> first) {
    first.insert(first.end(),
                 {{phrase("Share of spend")},
                  {phrase("Against all"), phrase("That share of spend, over the same share among all customers.")},
                  {phrase("Share who buy it")},
                  {phrase("Against all"), phrase("That share of buyers, over the same share among all customers.")},
                  {""}});
    return first;
}

/// The top ones, and then the marked that are not among them.
void addEntries(Grid& grid, const Cell& lead, const Assortment::Ranking& ranking, std::size_t most, int segment) {
    const auto isAmongFirst = [&](const std::vector<Assortment::Entry>& entries, const Assortment::Entry& entry) {
        return std::ranges::count(entries | std::views::take(most), entry.level, &Assortment::Entry::level) > 0;
    };
    for (const auto* entries : {&ranking.top, &ranking.marked}) {
        for (const Assortment::Entry& entry : *entries | std::views::take(most)) {
            if (entries == &ranking.marked && isAmongFirst(ranking.top, entry)) continue;
            grid.rows.push_back({{lead, Cell::words(entry.level), Cell::number(entry.spend, Cell::Format::Percent),
                                  timesCell(entry.spendIndex), Cell::number(entry.buyers, Cell::Format::Percent),
                                  timesCell(entry.buyerIndex),
                                  Cell::words(isAmongFirst(ranking.marked, entry) ? phrase("stands out") : "")},
                                 segment});
        }
    }
}

std::string entriesCaption() {
    return phrase("The largest by spend, and those that stand out from other customers by more than chance.");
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
    for (const Segment& segment : study.segments()) {
        const int s = countOf(grid.rows);
        auto& cells = grid.rows.emplace_back(Grid::Row{{Cell::words(titleOf(segment), segment.colour)}, s}).cells;
        const auto size = toReal(segment.size);
        const double each = meanIn(study, kExpectedSpendColumn, s);
        if (forecast) {
            cells.insert(cells.end(), {Cell::number(meanIn(study, kAliveColumn, s), Cell::Format::Percent),
                                       Cell::number(size * each, Cell::Format::Whole), Cell::number(each),
                                       Cell::number(size * meanIn(study, kAtRiskColumn, s), Cell::Format::Whole)});
        }
        cells.insert(cells.end(), {Cell::number(study.orders->late[s], Cell::Format::Whole),
                                   Cell::number(study.orders->lateSpend[s], Cell::Format::Whole)});
    }
    return grid;
}

std::vector<ReportBlock> forecastBlocks(const Study& study) {
    if (!study.preparation.forecast) {
        const auto why = std::ranges::find(study.notices, "no-forecast", &Notice::code);
        return why == study.notices.end() ? std::vector<ReportBlock>()
                                          : std::vector<ReportBlock>{Paragraph{{}, why->text}};
    }
    const Forecast& forecast = *study.preparation.forecast;
    const double miss = forecast.trials[toInt(forecast.way)].total / forecast.actualTotal - 1;
    std::string text = phrase(
        "The last {} days of the file were foretold from the days before, for {} customers. {} erred least, and makes "
        "the forecast.",
        forecast.testedDays, grouped(toReal(forecast.testedCustomers)), nameOf(forecast.way));
    if (forecast.actualTotal > 0)
        text += " " + (miss < 0 ? phrase("Its total was {} too low.", percent(-miss, 0))
                                : phrase("Its total was {} too high.", percent(miss, 0)));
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
    Grid grid{phrase("{} by segment", label), entriesCaption(), entryHeaders({{phrase("Segment")}, {label}})};
    int place = 0;
    for (const Segment& segment : study.segments()) {
        Cell lead = Cell::words(segment.code, segment.colour);
        lead.tip = titleOf(segment);
        addEntries(grid, lead, assortment.segments[place], assortment.segments[place].top.size(), place);
        ++place;
    }
    return grid;
}

Grid purchasesGrid(const Study& study, int segment) {
    constexpr std::size_t kEach = 3;
    Grid grid{phrase("What they buy, and where"), entriesCaption(), entryHeaders({{phrase("By")}, {""}})};
    for (const Assortment& assortment : study.orders->assortments)
        addEntries(grid, Cell::words(labelOf(assortment.column, study.labels)), assortment.segments[segment], kEach,
                   segment);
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
