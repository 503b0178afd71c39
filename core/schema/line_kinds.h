#pragma once

#include "core/schema/order_fields.h"
#include "core/schema/schema.h"

namespace tessera {

/// In the order of kLineKinds's choices.
enum class LineKind : std::uint8_t { Sale, Refund, Void };

inline const Param kLineKinds{
    .key = "orders.statuses",
    .label = "Statuses",
    .help = "What the lines with a status or type are: a sale, a refund whatever its sign, or void and left out.",
    .kind = ParamKind::Map,
    .choices = {{"sale", "A sale"}, {"refund", "A refund"}, {"void", "Void"}},
    .expert = true};

/// A column that tells sales from refunds, or from orders that were never paid.
struct StatusColumn {
    std::string name;
    /// Each level, in lower case.
    std::map<std::string, LineKind> kinds;

    Names levelsOf(LineKind kind) const;
    /// The usual words for that kind which the file does not have, and a later one may.
    Names furtherLevelsOf(LineKind kind) const;
};

std::vector<StatusColumn> guessStatusColumns(const Table& lines, const OrderFields& fields,
                                             std::span<const double> amounts, const Settings& settings);

/// A column such as "Cancelled at" or "is_void", and the formula that is true for the lines that it voids.
std::vector<std::pair<std::string, std::string>> guessVoidMarks(const Table& lines, const Schema& schema,
                                                                const OrderFields& fields, const Settings& settings);

}  // namespace tessera
