#pragma once

#include <optional>

#include "core/prepare/ledger.h"
#include "core/prepare/roles.h"

namespace tessera {

/// How order lines become customers.
struct OrderLines {
    std::string customer;
    /// Empty where each line is an order.
    std::string order;
    std::string date;
    /// Formulas; the cost may be empty.
    std::string amount;
    std::string cost;
    /// The last day that counts; kMissing for the file's last.
    double asOf = kMissing;
    /// F and M cover this many days up to then; 0 for all.
    double windowDays = 0;
};

/// The fields that the names and values suggest, each empty if none does.
OrderLines guessOrderLines(const Table& table);

/// A customer id that repeats, a date and an amount.
bool holdsOrderLines(const Table& table, const std::vector<ColumnRole>& roles);

struct OrderTotals {
    /// The id, R, F, M and perhaps C, in order of first appearance.
    Table customers;
    Exclusions exclusions;
    /// Each line's customer, or kNoLabel.
    Labels customerOfLine;
    double asOf = 0;
    double firstDay = 0;
};

/// Adds to `lines` those that do not count.
OrderTotals totalOrders(const Table& table, const OrderLines& fields, std::span<const double> amounts,
                        Exclusions& lines);

}  // namespace tessera
