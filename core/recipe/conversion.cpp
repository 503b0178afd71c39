#include "core/recipe/conversion.h"

#include <algorithm>
#include <ranges>

#include "core/schema/currencies.h"

namespace tessera {
namespace {

const Column* currenciesOf(const std::string& amount, const Table& table, const Schema& schema,
                           const Settings& recipe) {
    const std::string asked = recipe.text(kCurrencyColumn);
    if (lowerCase(asked) == "none" && table.find(asked) == nullptr) return nullptr;
    if (!asked.empty()) return &table.at(asked);
    const ColumnSchema* own = schema.find(amount);
    const Column* signs = own && own->bearsCurrency() ? table.find(own->currencyColumn()) : nullptr;
    const Column* column = currencyColumnFor(table, amount);
    // One sign on every cell says that they were converted, whatever they were paid in, unless many currencies use it.
    const bool signsDecide = signs != nullptr && (signs->categories().levels.size() > 1 || own->unit != "$");
    return signsDecide || !column ? signs : column;
}

std::optional<double> rateOf(const std::string& level, const Settings& recipe) {
    for (const auto& [currency, text] : recipe.map(kCurrencyRates)) {
        if (!isSameCurrency(currency, level)) continue;
        if (plainNumber(text) > 0.0) return plainNumber(text);
        throw InputError(phrase("The rate for {} must be a number above 0, not \"{}\".", currency, text), "bad-setting",
                         {{phrase("Correct the rate"), kCurrencyRates.key + "." + currency}});
    }
    return std::nullopt;
}

[[noreturn]] void askForRates(const std::string& amount, const Names& all, const Names& unrated) {
    constexpr std::size_t kMostOffered = 3;
    Remedies remedies;
    for (const std::string& level : unrated | std::views::drop(1))
        remedies.push_back(
            {phrase("Give the worth of 1 {} in {}", level, unrated[0]), kCurrencyRates.key + "." + level});
    for (const std::string& level : all | std::views::take(kMostOffered))
        remedies.push_back({phrase("Keep only {}", level), kCurrencyOnly.key, level});
    remedies.push_back({phrase("They are already in one currency"), kCurrencyColumn.key, "none"});
    throw InputError(
        phrase(
            "The amounts in \"{}\" are in several currencies ({}), which cannot be added up or compared as they are.",
            amount, join(all)),
        "several-currencies", std::move(remedies));
}

}  // namespace

Conversion conversionOf(const std::string& amount, const Table& table, const Exclusions& exclusions, Schema& schema,
                        const Settings& recipe) {
    const Column* found = currenciesOf(amount, table, schema, recipe);
    if (!found) return {};
    if (found->type() != ColumnType::Text)
        throw InputError(phrase("The column \"{}\" holds no currencies.", found->name()), "bad-setting",
                         {{phrase("Name another"), kCurrencyColumn.key}});
    const std::string& column = found->name();
    Categories kept = found->inOneSpelling().categories();
    for (Index row = 0; row < found->size(); ++row)
        kept.codes[row] = exclusions.isKept(row) ? kept.codes[row] : kNoLabel;
    Names levels;
    for (const LevelCount& level : commonLevels(kept, found->size())) levels.push_back(level.level);
    if (const std::string only = recipe.text(kCurrencyOnly); !only.empty()) {
        Names wanted{only};
        std::ranges::copy_if(levels, std::back_inserter(wanted),
                             [&](const std::string& level) { return isSameCurrency(only, level); });
        return {{}, Filter{phrase("not in {}", only), isAmong(column, wanted)}};
    }
    if (ColumnSchema* own = schema.find(column)) own->optional = levels.size() < 2;
    Names known = levels;
    for (const auto& entry : recipe.map(kCurrencyRates)) {
        if (std::ranges::none_of(levels, [&](const std::string& level) { return isSameCurrency(entry.first, level); }))
            known.push_back(entry.first);
    }
    Names unrated;
    Names rated;
    Names terms;
    for (const std::string& level : known) {
        const auto rate = rateOf(level, recipe);
        (rate ? rated : unrated).push_back(level);
        if (rate) terms.push_back(fmt::format("{} * {}", isAmong(column, {level}), *rate));
    }
    if (unrated.size() > 1) askForRates(amount, levels, unrated);
    // Among several currencies, a row that names none has no rate either. A number without a sign is in the usual one.
    if (levels.size() < 2 || column.starts_with('(')) known.emplace_back();
    return {rated.empty() ? "" : fmt::format("if({}, {}, 1)", isAmong(column, rated), join(terms, " + ")),
            Filter{phrase("its currency has no rate"), isAmong(column, known), 0}};
}

}  // namespace tessera
