#include <fast_float/fast_float.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "core/base/text.h"
#include "core/import/cell_value.h"

namespace tessera {
namespace {

using namespace std::string_view_literals;

constexpr std::array kNumberSpaces{" "sv, "\u00A0"sv, "\u202F"sv, "\u2009"sv};
constexpr std::array kCurrencies{"US$"sv, "R$"sv,  "A$"sv,  "C$"sv,  "HK$"sv, "$"sv,   "€"sv,   "£"sv,   "¥"sv,
                                 "￥"sv,  "₹"sv,   "₩"sv,   "₽"sv,   "₺"sv,   "元"sv,  "円"sv,  "zł"sv,  "Kč"sv,
                                 "kr."sv, "kr"sv,  "USD"sv, "EUR"sv, "GBP"sv, "CHF"sv, "JPY"sv, "CNY"sv, "RMB"sv,
                                 "INR"sv, "CAD"sv, "AUD"sv, "SEK"sv, "NOK"sv, "DKK"sv, "PLN"sv, "BRL"sv};
constexpr std::array kMinusSigns{"-"sv, "\u2212"sv, "\u2013"sv};

bool isDigitByte(char c) { return c >= '0' && c <= '9'; }

bool dropPrefix(std::string_view& text, const auto& prefixes) {
    const auto found = std::ranges::find_if(prefixes, [&](std::string_view prefix) {
        return text.starts_with(prefix.front()) && text.starts_with(prefix);
    });
    if (found != prefixes.end()) text.remove_prefix(found->size());
    return found != prefixes.end();
}

bool dropSuffix(std::string_view& text, const auto& suffixes) {
    const auto found = std::ranges::find_if(
        suffixes, [&](std::string_view suffix) { return text.ends_with(suffix.back()) && text.ends_with(suffix); });
    if (found != suffixes.end()) text.remove_suffix(found->size());
    return found != suffixes.end();
}

/// East Asian keyboards type digits and their marks at full width.
std::string narrowed(std::string_view cell) {
    std::string narrow(cell);
    for (char c = '#'; c <= '9'; ++c)
        narrow = replaced(narrow, std::string{'\xEF', '\xBC', static_cast<char>(c + 0x60)}, std::string(1, c));
    return narrow;
}

struct Ornaments {
    int minusSigns = 0;
    int percents = 0;
    int currencies = 0;
};

Ornaments stripOrnaments(std::string_view& cell) {
    Ornaments found;
    while (!cell.empty() && !(isDigitByte(cell.front()) && isDigitByte(cell.back()))) {
        if (cell.size() > 2 && cell.front() == '(' && cell.back() == ')') {
            cell = cell.substr(1, cell.size() - 2);
            ++found.minusSigns;
        } else if (dropPrefix(cell, kMinusSigns) || dropSuffix(cell, kMinusSigns)) {
            ++found.minusSigns;
        } else if (dropSuffix(cell, std::array{"%"sv})) {
            ++found.percents;
        } else if (dropPrefix(cell, kCurrencies) || dropSuffix(cell, kCurrencies)) {
            ++found.currencies;
        } else if (!dropPrefix(cell, kNumberSpaces) && !dropSuffix(cell, kNumberSpaces) &&
                   !dropPrefix(cell, std::array{"+"sv})) {
            break;
        }
    }
    return found;
}

/// Moves the digits before the decimal mark to `plain`. Groups have three digits, or two in the Indian way.
bool takeWholePart(std::string_view& cell, char mark, std::string& plain) {
    const std::array groupMarks{mark == '.' ? ","sv : "."sv, "'"sv, "\u2019"sv};
    for (int group = 0;; ++group) {
        const auto length = static_cast<std::size_t>(std::ranges::find_if_not(cell, isDigitByte) - cell.begin());
        plain += cell.substr(0, length);
        cell.remove_prefix(length);
        const bool indian = mark == '.' && cell.starts_with(',');
        if (!dropPrefix(cell, groupMarks) && !dropPrefix(cell, kNumberSpaces)) return group == 0 || length == 3;
        const bool fits =
            group == 0 ? length >= 1 && length <= 3 && plain[0] != '0' : length == 3 || (indian && length == 2);
        if (!fits) return false;
    }
}

}  // namespace

std::optional<double> readNumber(std::string_view cell, char mark) {
    if (cell.find('\xEF') != std::string_view::npos && cell.size() <= 400) {
        if (const std::string narrow = narrowed(cell); narrow.size() < cell.size()) return readNumber(narrow, mark);
    }
    if (cell.size() > 400 || std::ranges::none_of(cell, isDigitByte)) return std::nullopt;
    const Ornaments ornaments = stripOrnaments(cell);
    if (ornaments.minusSigns > 1 || ornaments.percents + ornaments.currencies > 1) return std::nullopt;
    std::string plain;
    if (!takeWholePart(cell, mark, plain) || (plain.empty() && !cell.starts_with(mark))) return std::nullopt;
    plain += cell;
    // Shifting the exponent gives the double nearest to 0.07 for 7%, which dividing does not always.
    if (ornaments.percents > 0) plain += "e-2";
    double value = 0;
    const char* const end = plain.data() + plain.size();
    const auto parsed = fast_float::from_chars_advanced(
        plain.data(), end, value, fast_float::parse_options(fast_float::chars_format::general, mark));
    if (parsed.ec != std::errc() || parsed.ptr != end || !std::isfinite(value)) return std::nullopt;
    return ornaments.minusSigns > 0 ? -value : value;
}

std::string_view currencyOf(std::string_view cell) {
    const auto* const found = std::ranges::find_if(
        kCurrencies, [&](std::string_view sign) { return cell.find(sign) != std::string_view::npos; });
    return found == kCurrencies.end() ? std::string_view() : *found;
}

std::optional<double> readCell(std::string_view cell, CellFormat format) {
    if (format == CellFormat::Text) return std::nullopt;
    if (isDate(format)) return readDate(cell, format == CellFormat::DayFirst);
    return readNumber(cell, format == CellFormat::DecimalPoint ? '.' : ',');
}

bool isTyped(std::string_view cell) {
    return readNumber(cell, '.') || readNumber(cell, ',') || readDate(cell, true) || readDate(cell, false);
}

bool meansMissing(std::string_view cell, bool amongWords) {
    static constexpr std::array kAmongValues{
        "na"sv,      "n/a"sv,   "n.a."sv,  "nan"sv,     "nat"sv,     "null"sv,   "none"sv,
        "nil"sv,     "-"sv,     "--"sv,    "–"sv,       "—"sv,       "?"sv,      "."sv,
        "missing"sv, "k.a."sv,  "n/d"sv,   "unknown"sv, "(blank)"sv, "\u00A0"sv, "#div/0!"sv,
        "#value!"sv, "#ref!"sv, "#num!"sv, "#name?"sv,  "#null!"sv,  "#nv"sv,    "0000-00-00"sv};
    if (cell.size() > 10 || (!cell.empty() && cell[0] >= '1' && cell[0] <= '9')) return false;
    if (std::ranges::find(kMissingWords, cell) != kMissingWords.end()) return true;
    return !amongWords && std::ranges::find(kAmongValues, lowerCase(cell)) != kAmongValues.end();
}

}  // namespace tessera
