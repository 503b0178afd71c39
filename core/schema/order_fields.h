#pragma once

#include "core/table/table.h"

// Which columns of a file of transactions are which. Values speak first, and names second.
namespace tessera {

/// Each is empty where no column suits.
struct OrderFields {
    std::string customer;
    std::string order;
    std::string date;
    /// A column's name, or a formula.
    std::string amount;
    /// Tells the lines of an order apart.
    std::string line;
};

/// Fills in those that are empty.
OrderFields guessOrderFields(const Table& table, OrderFields known = {});

/// Customers who come back on other dates, with an amount each time.
bool holdsOrderLines(const Table& table, const std::string& customer = {});

/// Whether the formula gives the whole order's amount on each of its lines. `orders` numbers each line's order.
bool repeatsOrderTotal(const std::string& amount, const Column& values, const Labels& orders);

/// The column that names the search, where rows are the alternatives of searches and one of each was chosen.
std::string guessSearchColumn(const Table& table);

}  // namespace tessera
