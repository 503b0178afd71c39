#include "core/study/result_tables.h"

namespace tessera {

Table segmentsTable(const Study& study, const Customers& customers, const Placement& placement) {
    Names names;
    for (const Segment& segment : study.segments()) names.push_back(segment.wording.name);
    std::vector<double> confidence(placement.segment.size(), kMissing);
    for (std::size_t row = 0; row < confidence.size(); ++row) {
        if (placement.segment[row] != kNoLabel) confidence[row] = std::round(1000.0 * placement.confidence[row]) / 1000;
    }
    return Table({customers.ids.renamed("id"), Column::ofCategories("segment", {placement.segment, placement.codes}),
                  Column::ofCategories("name", {placement.segment, names}),
                  Column::ofNumbers("confidence", std::move(confidence)),
                  Column::ofCategories("second_segment", {placement.second, placement.codes}),
                  Column::ofCategories("reason", customers.exclusions.reasons)});
}

Column toFourDecimals(const Column& column) {
    constexpr double kPerUnit = 1e4;
    std::vector<double> values(column.size());
    std::ranges::transform(column.numbers(), values.begin(),
                           [](double value) { return std::round(kPerUnit * value) / kPerUnit; });
    return Column::ofNumbers(column.name(), std::move(values));
}

std::vector<Column> forecastColumns(const Preparation& preparation, const Customers& customers) {
    if (!preparation.forecast) return {};
    Rows rows(customers.table.rowCount(), kNoLabel);
    for (const auto row : customers.exclusions.kept()) rows[row] = row;
    std::vector<Column> columns;
    columns.reserve(kForecastColumns.size());
    for (const std::string& name : kForecastColumns)
        columns.push_back(toFourDecimals(customers.table.at(name).rows(rows)));
    return columns;
}

Table featuresTable(const Study& study) {
    std::vector<Column> columns = study.customers->table.select(study.features).columns();
    columns.insert(columns.begin(), study.customers->ids.renamed("id"));
    for (const Column& column : forecastColumns(study.preparation, *study.customers)) {
        if (std::ranges::count(study.features, column.name()) == 0) columns.push_back(column);
    }
    const Rows kept = study.customers->exclusions.kept();
    return std::ssize(kept) == columns[0].size() ? Table(columns) : Table(columns).rows(kept);
}

}  // namespace tessera
