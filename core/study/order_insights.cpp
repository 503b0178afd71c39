#include "core/study/order_insights.h"

#include "core/base/parallel.h"
#include "core/recipe/order_features.h"
#include "core/study/study.h"

namespace tessera {
namespace {

RfmGrid rfmGridOf(const Customers& customers) {
    constexpr int kFifths = 5;
    RfmGrid grid{Eigen::MatrixXd::Zero(kFifths, kFifths), Eigen::MatrixXd::Zero(kFifths, kFifths)};
    const auto cells = customers.table.at(kRfmCellColumn).numbers();
    const auto spend = customers.table.at(kSpendColumn).numbers();
    for (const auto row : customers.exclusions.kept()) {
        const int recency = std::clamp(toInt(std::fmax(0, cells[row])) / 10, 1, kFifths) - 1;
        const int orders = std::clamp(toInt(std::fmax(0, cells[row])) % 10, 1, kFifths) - 1;
        ++grid.customers(recency, orders);
        grid.spend(recency, orders) += spend[row];
    }
    grid.spend = (grid.customers.array() < limits::kFewestShown).select(kMissing, grid.spend);
    return grid;
}

void countLate(OrderInsights& insights, const Study& study) {
    const auto spend = study.customers->table.at(kSpendColumn).numbers();
    insights.late.resize(study.placement->codes.size());
    insights.lateSpend = insights.late;
    for (const auto row : aboutToLapse(*study.customers)) {
        ++insights.late[study.placement->segment[row]];
        insights.lateSpend[study.placement->segment[row]] += spend[row];
    }
    for (std::size_t s = 0; s < insights.late.size(); ++s) {
        if (insights.late[s] > 0 && insights.late[s] < limits::kFewestShown) insights.lateSpend[s] = kMissing;
    }
}

}  // namespace

Rows aboutToLapse(const Customers& customers) {
    const auto lateness = customers.table.at(kLatenessColumn).numbers();
    const auto rhythms = customers.table.at(kRhythmColumn).numbers();
    Rows rows = customers.exclusions.kept();
    std::erase_if(rows,
                  [&](int row) { return std::isnan(rhythms[row]) || lateness[row] < kLate || lateness[row] >= kGone; });
    return rows;
}

OrderInsights insightsOf(const Study& study, const RunContext& context) {
    context.report(phrase("Following the segments through the orders"));
    const Names& columns = study.preparation.assortments;
    OrderInsights insights{.rfmGrid = rfmGridOf(*study.customers)};
    parallelRun(context, {[&] { insights.timeline = timelineOf(study, context); },
                          [&] {
                              insights.assortments = parallelMap(std::ssize(columns), context, [&](Index c) {
                                  return assortmentOf(study, columns[c]);
                              });
                          }});
    countLate(insights, study);
    return insights;
}

}  // namespace tessera
