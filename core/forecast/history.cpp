#include "core/forecast/history.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <ranges>

#include "core/base/parallel.h"

namespace tessera {

void addLine(History& visits, const Visit& line) {
    if (visits.empty() || visits.back().customer != line.customer || visits.back().age != line.age) {
        visits.push_back(line);
        return;
    }
    visits.back().amount += line.amount;
    visits.back().buys = visits.back().buys || line.buys;
}

History historyOf(History lines) {
    constexpr Index kCustomersPerTask = 4096;
    if (lines.empty()) return lines;
    // Counted into place by customer, since each has few lines to sort.
    const int customers = std::ranges::max(lines, {}, &Visit::customer).customer + 1;
    Rows starts(customers + 1);
    for (const Visit& line : lines) ++starts[line.customer];
    std::inclusive_scan(starts.begin(), starts.end(), starts.begin());
    History sorted(lines.size());
    for (const Visit& line : lines | std::views::reverse) sorted[--starts[line.customer]] = line;
    forBlocks(customers, kCustomersPerTask, {}, [&](Index first, Index last) {
        for (Index customer = first; customer < last; ++customer)
            std::ranges::sort(sorted.begin() + starts[customer], sorted.begin() + starts[customer + 1], {},
                              [](const Visit& line) { return std::pair(-line.age, line.amount); });
    });
    History visits = std::move(lines);
    visits.clear();
    for (const Visit& line : sorted) addLine(visits, line);
    // To a millionth, so that the order of the lines leaves no trace.
    for (Visit& visit : visits)
        visit.amount = std::abs(visit.amount) < 1e9 ? std::round(visit.amount * 1e6) / 1e6 : visit.amount;
    return visits;
}

Snapshot Snapshot::of(const History& history, double daysAgo) {
    struct Totals {
        double recency = 0;
        double tenure = 0;
        double days = 0;
        double spend = 0;
        double since = 0;
        double repeat = 0;
    };
    std::vector<Totals> all;
    all.reserve(history.empty() ? 0 : history.back().customer + 1);
    for (std::size_t i = 0; i < history.size(); ++i) {
        const Visit& visit = history[i];
        if (i == 0 || history[i - 1].customer != visit.customer) all.emplace_back();
        Totals& own = all.back();
        (visit.age < daysAgo ? own.since : own.spend) += visit.amount;
        if (visit.age >= daysAgo && own.days > 0) own.repeat += visit.amount;
        if (visit.age < daysAgo || !visit.buys) continue;
        own.recency = visit.age - daysAgo;
        if (++own.days == 1) own.tenure = own.recency;
    }
    std::erase_if(all, [](const Totals& own) { return own.days == 0; });
    // In an order of their own, and not the file's.
    std::ranges::sort(all, [](const Totals& a, const Totals& b) {
        return std::tie(a.days, a.tenure, a.recency, a.spend, a.since, a.repeat) <
               std::tie(b.days, b.tenure, b.recency, b.spend, b.since, b.repeat);
    });

    const auto valuesOf = [&](double Totals::* field) {
        std::vector<double> values(all.size());
        std::ranges::transform(all, values.begin(), field);
        return values;
    };
    return {Table({Column::ofNumbers(kRecencyColumn, valuesOf(&Totals::recency)),
                   Column::ofNumbers(kTenureColumn, valuesOf(&Totals::tenure)),
                   Column::ofNumbers(kPurchaseDaysColumn, valuesOf(&Totals::days)),
                   Column::ofNumbers(kOrdersColumn, valuesOf(&Totals::days)),
                   Column::ofNumbers(kSpendColumn, valuesOf(&Totals::spend))}),
            valuesOf(&Totals::repeat), valuesOf(&Totals::since)};
}

}  // namespace tessera
