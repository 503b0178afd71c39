#pragma once

#include "core/prepare/preparation.h"
#include "core/recipe/preset.h"
#include "core/schema/order_fields.h"

// Order lines, added up to customers with R, F, M and perhaps C.
namespace tessera {

inline const Param kOrderColumn{.key = "orders.order",
                                .label = "Order number",
                                .help = "Lines with the same number are one order. With none, each line is an order.",
                                .kind = ParamKind::Column,
                                .unsetLabel = "Automatic, unless the date or the amount is given"};
inline const Param kOrderDate{.key = "orders.date",
                              .label = "Order date",
                              .help = "When each line was bought.",
                              .kind = ParamKind::Column,
                              .unsetLabel = "Automatic"};
inline const Param kOrderAmount{.key = "orders.amount",
                                .label = "Amount",
                                .help = "A column, or a formula such as Quantity * Price. Refunds are negative.",
                                .kind = ParamKind::Column,
                                .unsetLabel = "Automatic"};
inline const Param kOrderCost{.key = "orders.cost",
                              .label = "Cost",
                              .help = "A column or formula for each line's cost, which becomes a fourth feature.",
                              .kind = ParamKind::Column,
                              .unsetLabel = "None"};
inline const Param kAmountOf{.key = "orders.amount_of",
                             .label = "The amount is of",
                             .help = "An order's total that stands on each of its lines counts once.",
                             .kind = ParamKind::Choice,
                             .fallback = "auto",
                             .choices = {{"auto", "Automatic"}, {"line", "Each line"}, {"order", "The whole order"}},
                             .expert = true};
inline const Param kOrderLine{.key = "orders.line",
                              .label = "Line id",
                              .help =
                                  "A line that repeats it, in the same order and for the same amount, counts once. "
                                  "Write none to keep every line.",
                              .kind = ParamKind::Column,
                              .unsetLabel = "Automatic",
                              .expert = true};

inline const Param kOrderHorizon{.key = "orders.horizon",
                                 .label = "Days to forecast",
                                 .help = "Each customer's expected orders and spend are for this many days ahead.",
                                 .kind = ParamKind::Integer,
                                 .fallback = "365",
                                 .min = 1,
                                 .max = 3650};
inline const Param kExcludedLines{
    .key = "orders.exclude",
    .label = "Lines to leave out",
    .help = "A name for the ledger, and its condition, such as: Postage = StockCode in ('POST', 'DOT')",
    .kind = ParamKind::Map};

// Columns of the lines.
inline const std::string kAmountColumn = "(amount)";
inline const std::string kPurchaseColumn = "(purchase)";

Params orderParams();

/// The recipe with the customer, order, date and amount that are missing filled in from the table.
Settings withOrderFields(const Table& table, Settings recipe);

/// Adds the steps, and the columns that describe each customer. Throws InputError where a field is missing, or where
/// the file leaves open what counts.
void addUpOrders(Plan& plan, Fitting& fitting, const Settings& recipe);

}  // namespace tessera
