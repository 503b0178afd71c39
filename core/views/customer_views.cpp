#include "core/views/customer_views.h"

#include "core/base/labels.h"
#include "core/base/statistics.h"
#include "core/cluster/som.h"
#include "core/evaluate/agreement.h"
#include "core/evaluate/silhouette.h"
#include "core/numeric/dense.h"
#include "core/study/result_tables.h"
#include "core/study/terms.h"
#include "core/views/segment_views.h"

namespace tessera {
namespace {

/// The sample's places among the stage's own segments, with merges applied.
Labels placesInStage(const Stage& stage, Index rows) {
    const Labels& labels = stage.adoption->shown.labels;
    return renumbered({labels.begin(), labels.begin() + rows}, stage.model.placesOfClusters());
}

std::vector<double> sharesOfBins(const Labels& bins, const Rows& rows, int count) {
    std::vector<double> shares(count);
    for (const auto row : rows) {
        if (bins[row] != kNoLabel) ++shares[bins[row]];
    }
    const double total = std::max(1.0, sumOf(shares));
    for (double& share : shares) share /= total;
    return shares;
}

}  // namespace

Table customersTable(const Study& study) {
    std::vector<Column> columns = segmentsTable(study).columns();
    const Table& own = study.customers->table;
    // The id comes again under its own name, for filters.
    Names listed{"id"};
    for (const Names& names : {study.features, study.described, own.names()}) {
        for (const std::string& name : study.hasData() ? names : Names()) {
            if (std::ranges::count(listed, name) == 0) columns.push_back(own.at(listed.emplace_back(name)));
        }
    }
    return Table(std::move(columns));
}

Table pivotTable(const Study& study) {
    Table table = segmentsTable(study);
    if (!study.customers->values.empty())
        table = table.with(Column::ofNumbers(labelOf(valueColumnOf(study), study.labels), study.customers->values));
    for (const Names& names : {study.features, study.described}) {
        for (const std::string& name : study.hasData() ? names : Names()) {
            if (const std::string label = labelOf(name, study.labels); name != valueColumnOf(study))
                table = table.with(study.customers->table.at(name).renamed(
                    table.find(label) ? phrase("{} (column {})", label, name) : label));
        }
    }
    return table;
}

Grid typicalMembersGrid(const Study& study, int segment) {
    Grid grid{phrase("Typical members"), {}, {{phrase("Id")}}};
    const Names columns(study.features.begin(),
                        study.features.begin() + (study.hasData() ? std::min(5, countOf(study.features)) : 0));
    for (const std::string& name : columns) grid.headers.push_back({labelOf(name, study.labels)});
    for (const auto row : study.breakdown.segments[segment].typical) {
        auto& cells = grid.rows.emplace_back(Grid::Row{{Cell::words(study.customers->ids.text(row))}}).cells;
        for (const std::string& name : columns) {
            const Column& column = study.customers->table.at(name);
            cells.push_back(column.type() == ColumnType::Number ? Cell::number(column.numbers()[row])
                                                                : Cell::words(column.text(row)));
        }
    }
    return grid;
}

Figure distributionFigure(const Study& study, const std::string& name, const Rows& selected) {
    const Column& column = study.customers->table.at(name);
    const std::string label = labelOf(name, study.labels);
    const auto segments = study.segments();
    std::vector<Rows> groups = rowsByCluster(study.placement->segment, countOf(segments));
    std::vector<Series> series;
    series.reserve(segments.size() + 1);
    for (const Segment& segment : segments) series.push_back({titleOf(segment), segment.colour});
    if (!selected.empty()) {
        groups.push_back(selected);
        series.push_back({phrase("Selection"), kGrey, Series::Style::Dashed});
    }
    Figure figure{phrase("{} by segment", label), phrase("The share of each segment at each value.")};
    if (column.type() == ColumnType::Text) {
        const Categories common =
            byCommonLevel(column.categories(), shownLevels(column.categories(), 7, study.customers->people));
        BarChart chart{.categories = common.levels, .series = series, .shares = true};
        if (common.levels.size() < column.categories().levels.size()) chart.categories.push_back(phrase("Other"));
        for (std::size_t g = 0; g < groups.size(); ++g)
            chart.series[g].y = sharesOfBins(common.codes, groups[g], countOf(chart.categories));
        figure.chart = chart;
        return figure;
    }
    const auto sorted = sortedValues(gather(column.numbers(), study.stages[0].fit->sample));
    const double low = sorted.empty() ? 0 : sorted[sorted.size() / 100];
    const double range = sorted.empty() ? 0 : sorted[sorted.size() - 1 - sorted.size() / 100] - low;
    const bool whole = std::ranges::all_of(sorted, [](double value) { return value == std::floor(value); });
    const double width = whole ? std::ceil((range + 1) / 30) : range > 0 ? range / 30 : 1;
    const int count = toInt(range / width) + 1;
    Labels bins(column.size());
    std::ranges::transform(column.numbers(), bins.begin(), [&](double value) {
        return std::isnan(value) ? kNoLabel : toInt(std::clamp((value - low) / width, 0.0, count - 1.0));
    });
    for (std::size_t g = 0; g < groups.size(); ++g) {
        series[g].y = sharesOfBins(bins, groups[g], count);
        for (int bin = 0; bin < count; ++bin)
            series[g].x.push_back(low + bin * width + (whole ? (width - 1) / 2 : width / 2));
    }
    figure.caption += " " + phrase("The ends include the extreme 1%.");
    figure.chart =
        XyChart{label, phrase("Share of the segment"), series, whole, column.type() == ColumnType::Date, false, true};
    return figure;
}

Figure silhouetteFigure(const Study& study, const Stage& stage, const RunContext& context) {
    const Points points = sampleOf(*stage.fit, study.customers->table, context)
                              .points.topRows(std::min<Index>(20'000, std::ssize(stage.fit->sample)));
    const Labels places = placesInStage(stage, points.rows());
    const auto scores = silhouettesByRow(points, {&places, 1}, context.quiet())[0];
    const auto segments = study.edited(stage.breakdown);
    const auto members = rowsByCluster(places, countOf(segments));
    XyChart chart{.xTitle = phrase("Customers, by segment"), .yTitle = phrase("Silhouette"), .sharesX = true};
    double start = 0;
    for (std::size_t s = 0; s < segments.size(); ++s) {
        const auto own = gather(scores, members[s]);
        const auto sorted = sortedValues(std::vector<double>(own.begin(), own.end()));
        const double share = toReal(own.size()) / toReal(points.rows());
        Series& series =
            chart.series.emplace_back(Series{titleOf(segments[s]), segments[s].colour, Series::Style::Area});
        for (int step = 0; step <= 50; ++step) series.add(start + share * step / 50, quantile(sorted, 1 - step / 50.0));
        start += share;
    }
    return {phrase("Silhouettes"),
            phrase("How firmly each customer belongs: near 1 is clear, and below 0 is closer to another segment."),
            chart};
}

Figure somFigure(const Study& study, const Stage& stage, const RunContext& context) {
    const Points points = sampleOf(*stage.fit, study.customers->table, context).points;
    const int side = std::clamp(toInt(std::sqrt(toReal(points.rows()) / 12)), 2, 12);
    const Eigen::MatrixXd counts =
        contingency(trainSom(points, side, side, 0, context), placesInStage(stage, points.rows()));
    const auto segments = study.edited(stage.breakdown);
    HeatMap map{side, side};
    for (const Segment& segment : segments) map.bands.push_back({titleOf(segment), segment.colour});
    for (int unit = 0; unit < side * side; ++unit) {
        Index main = 0;
        const double rows = unit < counts.rows() ? counts.row(unit).sum() : 0;
        const double most = rows > 0 ? counts.row(unit).maxCoeff(&main) : 0;
        map.values.push_back(rows > 0 ? 0.3 + 0.7 * std::sqrt(rows / counts.rowwise().sum().maxCoeff()) : 0);
        map.colours.push_back(segments[main].colour);
        map.labels.push_back(phrase("{} customers, {} in {}", grouped(rows), percent(most / std::max(1.0, rows), 0),
                                    titleOf(segments[main])));
    }
    return {phrase("Self-organising map"),
            phrase("Neighbouring cells hold similar customers. Each has its main segment's colour, stronger where it "
                   "holds more."),
            map};
}

std::optional<Figure> valueCurveFigure(const Study& study) {
    const auto& values = study.customers->values;
    if (values.empty() || std::isnan(study.ledger().used.value) || study.ledger().used.value <= 0 ||
        std::ranges::any_of(study.breakdown.segments, [](const Segment& segment) { return std::isnan(segment.value); }))
        return std::nullopt;
    const auto sorted = sortedValues(gather(values, study.stages[0].fit->sample));
    const double total = sumOf(sorted);
    Series curve{phrase("Customers, one by one"), kGrey};
    double sum = 0;
    curve.add(0, 0);
    for (std::size_t taken = 1; taken <= sorted.size(); ++taken) {
        sum += sorted[sorted.size() - taken];
        if (taken * 200 / sorted.size() != (taken - 1) * 200 / sorted.size())
            curve.add(toReal(taken) / toReal(sorted.size()), sum / total);
    }
    XyChart chart{.xTitle = phrase("Share of customers, most valuable first"),
                  .yTitle = phrase("Share of value"),
                  .series = {curve},
                  .sharesX = true,
                  .sharesY = true};
    const auto segments = study.segments();
    std::pair<double, double> at;
    std::vector<Series> ends;
    for (const auto s : orderBy(std::ssize(segments), [&](int i) {
             return -segments[i].value / toReal(std::max<Index>(1, segments[i].size));
         })) {
        Series& stretch = chart.series.emplace_back(Series{titleOf(segments[s]), segments[s].colour});
        stretch.add(at.first, at.second);
        at = {at.first + toReal(segments[s].size) / toReal(study.ledger().used.count),
              at.second + segments[s].value / study.ledger().used.value};
        stretch.add(at.first, at.second);
        ends.push_back({{}, segments[s].colour, Series::Style::Dots, {at.first}, {at.second}});
    }
    std::ranges::move(ends, std::back_inserter(chart.series));
    return Figure{
        phrase("The long tail"),
        phrase(
            "How value adds up from the best customers down. A flat stretch is many customers of little value each."),
        chart};
}

CustomerMap customerMap(const Study& study, const Stage& stage, const std::string& xColumn, const std::string& yColumn,
                        const RunContext& context) {
    const Table& table = study.customers->table;
    CustomerMap map{phrase("Main direction of difference"), phrase("Second direction"),
                    std::vector<float>(table.rowCount()), std::vector<float>(table.rowCount())};
    if (xColumn.empty() || yColumn.empty()) {
        const Eigen::MatrixXd axes =
            symmetricEigenpairs(covarianceOf(sampleOf(*stage.fit, table, context).points)).vectors;
        stage.model.encoder.encode(table, context, [&](Index first, const Eigen::MatrixXd& block, const Blanks&) {
            Eigen::VectorXf::Map(&map.x[first], block.rows()) = (block * axes.col(0)).cast<float>();
            Eigen::VectorXf::Map(&map.y[first], block.rows()) =
                (block * axes.col(std::min<Index>(1, axes.cols() - 1))).cast<float>();
        });
    } else {
        const auto single = [](double value) { return static_cast<float>(std::clamp(value, -1e30, 1e30)); };
        std::ranges::transform(table.at(xColumn).numbers(), map.x.begin(), single);
        std::ranges::transform(table.at(yColumn).numbers(), map.y.begin(), single);
        std::tie(map.xTitle, map.yTitle) = std::pair(labelOf(xColumn, study.labels), labelOf(yColumn, study.labels));
        map.dates = {table.at(xColumn).type() == ColumnType::Date, table.at(yColumn).type() == ColumnType::Date};
    }
    std::vector<bool> shown;
    for (const std::string& code : study.placement->codes)
        shown.push_back(stage.model.parent.empty() || code.starts_with(stage.model.parent + "."));
    for (std::size_t row = 0; row < map.x.size(); ++row) {
        if (const auto segment = study.placement->segment[row]; segment == kNoLabel || !shown[segment])
            map.x[row] = std::numeric_limits<float>::quiet_NaN();
    }
    for (const int axis : {0, 1}) {
        const auto drawn = gather(axis == 0 ? map.x : map.y, stage.fit->sample);
        const auto sorted = sortedValues(std::vector<double>(drawn.begin(), drawn.end()));
        const double low = sorted.empty() ? 0 : sorted[sorted.size() / 500];
        const double high = sorted.empty() ? 0 : sorted[sorted.size() - 1 - sorted.size() / 500];
        const double margin = high > low ? (high - low) / 25 : std::max(1.0, std::abs(low) / 10);
        map.bounds[2 * axis] = low - margin;
        map.bounds[2 * axis + 1] = high + margin;
    }
    return map;
}

}  // namespace tessera
