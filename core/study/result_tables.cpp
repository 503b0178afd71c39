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

Table featuresTable(const Study& study) {
    std::vector<Column> columns = study.customers->table.select(study.features).columns();
    columns.insert(columns.begin(), study.customers->ids.renamed("id"));
    const Rows kept = study.customers->exclusions.kept();
    return std::ssize(kept) == columns[0].size() ? Table(columns) : Table(columns).rows(kept);
}

}  // namespace tessera
