#include "core/import/cell_number.h"

#include <fast_float/fast_float.h>
#include <unicode/ucurr.h>

#include <algorithm>
#include <cmath>

#include "core/base/text.h"
#include "core/import/cell_spelling.h"
#include "core/import/cell_value.h"

namespace tessera {
namespace {

constexpr std::size_t kNowhere = std::string_view::npos;

bool isDecimalMark(char c) { return c == '.' || c == ','; }

bool isGroupMark(char c) { return isDecimalMark(c) || std::ranges::count(spelling::kGroupMarks, c) > 0; }

std::string_view currencyNamed(std::string_view unit) {
    const auto* const sign = std::ranges::find(spelling::kCurrencySigns, unit, &spelling::Variant::written);
    if (sign != spelling::kCurrencySigns.end()) return sign->meant;
    if (unit.size() != 3 || !std::ranges::all_of(unit, [](char c) { return c >= 'A' && c <= 'Z'; })) return {};
    const Names& codes = spelling::currencyCodes();
    const auto code = std::ranges::lower_bound(codes, unit, std::less<>());
    return code != codes.end() && *code == unit ? *code : std::string_view();
}

/// Gives what stands between the signs at either end, which go to `signs`.
std::string_view unitAmongSigns(std::string_view text, std::string_view allowed, std::string& signs) {
    const std::size_t first = std::min(text.find_first_not_of(allowed), text.size());
    const std::size_t end = first == text.size() ? first : text.find_last_not_of(allowed) + 1;
    for (std::size_t at = 0; at < text.size(); ++at) {
        if ((at < first || at >= end) && text[at] != ' ') signs += text[at];
    }
    return text.substr(first, end - first);
}

const spelling::Multiplier* takeMultiplier(std::string_view& unit) {
    if (unit.empty()) return nullptr;
    std::string_view word = unit.substr(0, unit.find(' '));
    for (const std::string_view currency : spelling::kGluedCurrencies) {
        if (word.ends_with(currency)) word.remove_suffix(currency.size());
    }
    const auto* const found = std::ranges::find(spelling::kMultipliers, word, &spelling::Multiplier::word);
    if (found == spelling::kMultipliers.end()) return nullptr;
    unit.remove_prefix(std::min(unit.find_first_not_of(' ', word.size()), unit.size()));
    return found;
}

bool isExponent(std::string_view text) {
    if (text.starts_with('+') || text.starts_with('-')) text.remove_prefix(1);
    return !text.empty() && text.size() <= 3 && std::ranges::all_of(text, isAsciiDigit);
}

std::size_t placeOfExponent(std::string_view body) {
    for (std::size_t at = 0; at < body.size(); ++at) {
        if (body[at] == 'e' || body[at] == 'E') return at;
    }
    return kNowhere;
}

/// Reads what stands around the digits. False if no number has that.
bool readOrnaments(std::string_view before, std::string_view after, NumberParts& parts) {
    std::string signs;
    before = unitAmongSigns(before, spelling::kSignsBefore, signs);
    signs += '#';
    after = unitAmongSigns(after, spelling::kSignsAfter, signs);
    parts.negative = std::ranges::count(spelling::kNegativeSigns, signs) > 0;
    if (!parts.negative && std::ranges::count(spelling::kPositiveSigns, signs) == 0) return false;

    const spelling::Multiplier* multiplier = takeMultiplier(after);
    if (!before.empty() && !after.empty()) return false;
    const std::string_view unit = before.empty() ? after : before;
    if (unit == spelling::kPercent) {
        parts.unit = spelling::kPercent;
        parts.power = spelling::kPercentPower;
        return multiplier == nullptr;
    }
    if (!unit.empty()) parts.unit = currencyNamed(unit);
    if (!unit.empty() && parts.unit.empty()) return false;
    if (!multiplier) return true;
    parts.multiplier = multiplier->word;
    parts.power = multiplier->power;
    return multiplier->needs == spelling::Needs::Nothing || !unit.empty() ||
           (multiplier->needs == spelling::Needs::MarkOrCurrency && std::ranges::any_of(parts.body, isDecimalMark));
}

}  // namespace

const Names& spelling::currencyCodes() {
    static const Names kCodes = [] {
        Names codes;
        UErrorCode status = U_ZERO_ERROR;
        const icu::LocalUEnumerationPointer all(ucurr_openISOCurrencies(UCURR_COMMON | UCURR_NON_DEPRECATED, &status));
        while (const char* code = uenum_next(all.getAlias(), nullptr, &status)) codes.emplace_back(code);
        std::ranges::sort(codes);
        return codes;
    }();
    return kCodes;
}

std::optional<NumberParts> NumberParts::of(std::string_view text) {
    if (text.size() > spelling::kLongestValue) return std::nullopt;
    if (text.starts_with(spelling::kGuard)) text.remove_prefix(1);
    std::size_t start = 0;
    std::size_t stop = text.size();
    while (start < stop && !isAsciiDigit(text[start])) ++start;
    if (start == stop) return std::nullopt;
    while (!isAsciiDigit(text[stop - 1])) --stop;
    // The point of .5 is the number's, and that of Rs.5 the currency's.
    if (start > 0 && isDecimalMark(text[start - 1]) && (start == 1 || !isAsciiLetter(text[start - 2]))) --start;
    if (stop < text.size() && isDecimalMark(text[stop])) ++stop;
    std::string_view after = text.substr(stop);
    // The dash of 5,- stands for no cents.
    if (isDecimalMark(text[stop - 1]) && after.starts_with('-')) after.remove_prefix(1);

    NumberParts parts{.body = text.substr(start, stop - start)};
    if ((start > 0 || !after.empty()) && !readOrnaments(text.substr(0, start), after, parts)) return std::nullopt;
    const std::size_t exponent = placeOfExponent(parts.body);
    if (exponent != kNowhere && (parts.power != 0 || !isExponent(parts.body.substr(exponent + 1)))) return std::nullopt;
    return parts;
}

bool NumberParts::fits(char mark) const {
    const std::size_t exponent = placeOfExponent(body);
    std::string_view rest = body.substr(0, exponent);
    const auto atGroupMark = [&] { return !rest.empty() && rest[0] != mark && isGroupMark(rest[0]); };
    const std::string_view first = takeWhile(rest, isAsciiDigit);
    if (atGroupMark() && (first.empty() || first.size() > 3 || first[0] == '0' || exponent != kNowhere)) return false;
    while (atGroupMark()) {
        rest.remove_prefix(1);
        const std::size_t digits = takeWhile(rest, isAsciiDigit).size();
        if (digits != 3 && (digits != 2 || mark != '.' || !rest.starts_with(','))) return false;
    }
    return rest.empty() || (rest[0] == mark && std::ranges::all_of(rest.substr(1), isAsciiDigit));
}

std::optional<double> NumberParts::value(char mark) const {
    if (!fits(mark)) return std::nullopt;
    std::string plain;
    for (const char c : body) {
        if (c == mark) plain += '.';
        if (!isGroupMark(c)) plain += c;
    }
    // Shifting the exponent gives the double nearest to 0.07 for 7%, which dividing does not always.
    if (power != 0) plain += "e" + std::to_string(power);
    double number = 0;
    fast_float::from_chars(plain.data(), plain.data() + plain.size(), number);
    if (!std::isfinite(number)) return std::nullopt;
    return negative ? -number : number;
}

std::optional<double> readNumber(std::string_view cell, char mark) {
    std::string buffer;
    const auto parts = NumberParts::of(tidied(cell, buffer));
    return parts ? parts->value(mark) : std::nullopt;
}

std::string_view currencyOf(std::string_view cell) {
    std::string buffer;
    const std::string_view text = tidied(cell, buffer);
    const auto parts = NumberParts::of(text);
    if (!parts) return currencyNamed(text);
    return parts->unit == spelling::kPercent ? std::string_view() : parts->unit;
}

}  // namespace tessera
