#include "core/schema/currencies.h"

#include <algorithm>

#include "core/import/cell_value.h"

namespace tessera {
namespace {

std::string currencyNamed(const std::string& text) {
    constexpr std::size_t kLongestSign = 4;
    return text.size() > kLongestSign ? "" : std::string(currencyOf("1 " + upperCase(text)));
}

bool holdsCurrencies(const Column& column, const Words& name) {
    constexpr std::size_t kMostCurrencies = 200;
    if (column.type() != ColumnType::Text || column.name().starts_with('(')) return false;
    const Names& levels = column.categories().levels;
    if (levels.empty() || levels.size() > kMostCurrencies) return false;
    return name.has(Term::Currency) ||
           std::ranges::none_of(levels, [](const std::string& level) { return currencyNamed(level).empty(); });
}

}  // namespace

bool isInOneCurrency(const Words& amount) {
    // Other codes, such as ALL, TOP or TRY, are also words.
    static const Names kCodes =
        split("usd eur gbp chf jpy cny cad aud nzd sek nok dkk pln czk inr brl mxn zar sgd hkd krw", ' ');
    return amount.has(Term::Converted) || std::ranges::find_first_of(amount.all(), kCodes) != amount.all().end();
}

const Column* currencyColumnFor(const Table& table, const std::string& amount) {
    const Words own(amount);
    const Column* best = nullptr;
    int bestScore = 0;
    for (const Column& column : table.columns()) {
        const Words name(column.name());
        if (!holdsCurrencies(column, name) || (isInOneCurrency(own) && !name.has(Term::Converted))) continue;
        // "Converted currency" goes with "Converted amount", and plain "Currency" with plain "Amount".
        int score = 100;
        for (const std::string& word : name.all()) score += std::ranges::count(own.all(), word) > 0 ? 2 : -1;
        if (score > bestScore) std::tie(best, bestScore) = std::pair(&column, score);
    }
    return best;
}

bool isSameCurrency(const std::string& typed, const std::string& level) {
    const std::string code = upperCase(typed);
    if (code == upperCase(level) || (!currencyNamed(code).empty() && currencyNamed(code) == currencyNamed(level)))
        return true;
    return (level == "$" && code == "USD") || (level == "¥" && (code == "JPY" || code == "CNY"));
}

}  // namespace tessera
