#pragma once

#include "core/table/table.h"

namespace tessera {

/// What one customer spent on one day.
struct Visit {
    std::int32_t customer = 0;
    /// Otherwise there were only refunds.
    bool buys = false;
    /// In days before the as-of date.
    double age = 0;
    /// Net of refunds.
    double amount = 0;
};
/// By customer, and then from the earliest on.
using History = std::vector<Visit>;

/// Joins the last visit where it is of the same customer and day, as most lines of an order are.
void addLine(History& visits, const Visit& line);
/// From lines in any order.
History historyOf(History lines);

// The columns from which a forecast is made: days since the last and the first purchase, the days with one, and the
// net spend.
inline const std::string kRecencyColumn = "R";
inline const std::string kTenureColumn = "tenure";
inline const std::string kPurchaseDaysColumn = "(purchase days)";
inline const std::string kSpendColumn = "M";
inline const std::string kOrdersColumn = "F";

/// Customers as they stood so many days ago, in those columns; an order is a day with a purchase.
struct Snapshot {
    Table customers;
    /// What each had spent after their first day.
    std::vector<double> repeatSpend;
    /// What each has spent since.
    std::vector<double> spentSince;

    /// Only those who had bought by then.
    static Snapshot of(const History& history, double daysAgo);
};

}  // namespace tessera
