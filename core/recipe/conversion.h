#pragma once

#include "core/prepare/preparation.h"

// Amounts in several currencies are never added up as they are.
namespace tessera {

inline const Param kCurrencyRates{
    .key = "currency.rates",
    .label = "Exchange rates",
    .help = "What one unit of a currency is worth in the one that has no rate, such as JPY = 0.0067.",
    .kind = ParamKind::Map,
    .expert = true};
inline const Param kCurrencyOnly{.key = "currency.only",
                                 .label = "Only this currency",
                                 .help = "Leaves out the rows in any other.",
                                 .unsetLabel = "All",
                                 .expert = true};
inline const Param kCurrencyColumn{
    .key = "currency.column",
    .label = "Currency column",
    .help = "The column that gives each row's currency; none if the amounts are all in one.",
    .kind = ParamKind::Column,
    .unsetLabel = "Automatic",
    .expert = true};

struct Conversion {
    /// What to multiply the amount by; empty for 1.
    std::string rate;
    /// Leaves out the rows in a currency that has no rate. Nothing where the amount has no currency.
    std::optional<Filter> filter;
};

/// For a column of amounts, by the currencies of the rows that are still in. Throws the question if there are several
/// and the recipe has no answer. Marks the currency's column as optional where a later file can do without it.
Conversion conversionOf(const std::string& amount, const Table& table, const Exclusions& exclusions, Schema& schema,
                        const Settings& recipe);

}  // namespace tessera
