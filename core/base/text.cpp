#include "core/base/text.h"

#include <fmt/format.h>
#include <unicode/normalizer2.h>
#include <unicode/uchar.h>
#include <unicode/unistr.h>
#include <algorithm>
#include <charconv>
#include <chrono>
#include <cmath>

#include "core/base/types.h"

namespace tessera {
namespace {

std::string (*activeTranslator)(std::string_view) = nullptr;

std::string recased(std::string_view text, UChar32 (*forth)(UChar32), UChar32 (*back)(UChar32)) {
    const auto letters = icu::UnicodeString::fromUTF8(text);
    icu::UnicodeString changed;
    for (int at = 0; at < letters.length(); at = letters.moveIndex32(at, 1)) {
        const UChar32 letter = letters.char32At(at);
        changed += back(forth(letter)) == letter ? forth(letter) : letter;
    }
    std::string bytes;
    return changed.toUTF8String(bytes);
}

bool isAscii(std::string_view text) {
    return std::ranges::all_of(text, [](char c) { return (c & 0x80) == 0; });
}

std::string normalised(std::string_view text, const icu::Normalizer2* (*form)(UErrorCode&)) {
    if (isAscii(text)) return std::string(text);
    UErrorCode status = U_ZERO_ERROR;
    std::string bytes;
    icu::StringByteSink<std::string> sink(&bytes);
    form(status)->normalizeUTF8(0, text, sink, nullptr, status);
    return bytes;
}

}  // namespace

void setTranslator(std::string (*translator)(std::string_view)) { activeTranslator = translator; }

std::string translated(std::string_view english) {
    return activeTranslator ? activeTranslator(english) : std::string(english);
}

std::string_view trimmed(std::string_view text) {
    const auto blank = [](char c) { return c == ' ' || c == '\t' || c == '\r' || c == '\n'; };
    while (!text.empty() && blank(text.front())) text.remove_prefix(1);
    while (!text.empty() && blank(text.back())) text.remove_suffix(1);
    return text;
}

std::string lowerCase(std::string_view text) {
    // Columns can hold millions of texts, and ASCII is many times quicker to fold.
    return isAscii(text) ? asciiLowerCase(text) : recased(text, u_tolower, u_toupper);
}
std::string upperCase(std::string_view text) { return recased(text, u_toupper, u_tolower); }

std::string composed(std::string_view text) { return normalised(text, icu::Normalizer2::getNFCInstance); }
std::string decomposed(std::string_view text) { return normalised(text, icu::Normalizer2::getNFDInstance); }

std::string withoutAccents(std::string_view text) {
    if (isAscii(text)) return std::string(text);
    Names characters = charactersOf(decomposed(text));
    std::erase_if(characters, [](const std::string& c) { return c >= "\u0300" && c <= "\u036F"; });
    return composed(join(characters, ""));
}

Names charactersOf(std::string_view text) {
    Names characters;
    for (const char c : text) {
        if ((c & 0xC0) != 0x80 || characters.empty()) characters.emplace_back();
        characters.back() += c;
    }
    return characters;
}

std::string asciiLowerCase(std::string_view text) {
    std::string lower(text);
    for (char& c : lower) {
        if (c >= 'A' && c <= 'Z') c = static_cast<char>(c - 'A' + 'a');
    }
    return lower;
}

std::string capitalised(std::string text) {
    if (text.empty()) return text;
    const std::string first = charactersOf(text.substr(0, 4))[0];
    return text.replace(0, first.size(), upperCase(first));
}

std::string uncapitalised(std::string text) {
    if (text.size() > 1 && text[1] >= 'a' && text[1] <= 'z') text[0] = asciiLowerCase(text.substr(0, 1))[0];
    return text;
}

std::string replaced(std::string_view text, std::string_view old, std::string_view replacement) {
    std::string result;
    for (std::size_t at = 0; (at = text.find(old)) != std::string_view::npos; text.remove_prefix(at + old.size())) {
        result.append(text.substr(0, at)).append(replacement);
    }
    return result.append(text);
}

Names split(std::string_view text, char separator) {
    Names pieces;
    for (std::size_t start = 0; start <= text.size();) {
        const std::size_t end = std::min(text.find(separator, start), text.size());
        if (const auto piece = trimmed(text.substr(start, end - start)); !piece.empty()) pieces.emplace_back(piece);
        start = end + 1;
    }
    return pieces;
}

std::string join(const Names& pieces, std::string_view separator) {
    return fmt::to_string(fmt::join(pieces, separator));
}

Names wordsOf(std::string_view name) {
    const auto upper = [](char c) { return c >= 'A' && c <= 'Z'; };
    const auto lower = [](char c) { return (c >= 'a' && c <= 'z') || (c & 0x80) != 0; };
    std::string spaced;
    for (std::size_t i = 0; i < name.size(); ++i) {
        if (i > 0 && upper(name[i]) && lower(name[i - 1])) spaced += ' ';
        spaced += upper(name[i]) || lower(name[i]) ? name[i] : ' ';
    }
    return split(lowerCase(spaced), ' ');
}

std::string shortened(std::string_view text, int length) {
    std::size_t cut = 0;
    int characters = 0;
    for (std::size_t i = 0; i < text.size(); ++i) {
        if ((text[i] & 0xC0) == 0x80) continue;
        if (++characters == length) cut = i;
        if (characters > length) return std::string(text.substr(0, cut)) + "…";
    }
    return std::string(text);
}

Names wrapped(std::string_view text, int length, int lines) {
    Names characters = charactersOf(join(split(text, ' '), " "));
    Names broken;
    while (countOf(characters) > length && countOf(broken) + 1 < lines) {
        // A segment's code does not stand alone, and a minus stays with its number.
        const auto breaksAt = [&](int at) {
            return characters[at] == " " || (characters[at - 1] == "-" && characters[at][0] > '9');
        };
        int end = length;
        while (end > 3 && !breaksAt(end)) --end;
        if (end <= 3) end = length;
        broken.push_back(join({characters.begin(), characters.begin() + end}, ""));
        characters.erase(characters.begin(), characters.begin() + end + toInt(characters[end] == " "));
    }
    broken.push_back(shortened(join(characters, ""), length));
    return broken;
}

std::optional<double> plainNumber(std::string_view text) {
    text = trimmed(text);
    double value = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
    if (error != std::errc() || end != text.data() + text.size() || !std::isfinite(value)) return std::nullopt;
    return value;
}

std::string grouped(double value, int decimals) {
    if (!std::isfinite(value)) return "–";
    if (std::abs(value) >= 1e15) return fmt::format("{:.3g}", value);
    std::string digits = fmt::format("{:.{}f}", std::abs(value), decimals);
    const bool negative = value < 0 && digits.find_first_not_of("0.") != std::string::npos;
    for (std::size_t end = std::min(digits.find('.'), digits.size()); end > 3; end -= 3) digits.insert(end - 3, ",");
    return negative ? "-" + digits : digits;
}

std::string readable(double value) {
    const double size = std::abs(value);
    if (size >= 100 || value == std::round(value)) return grouped(value);
    if (size < 0.001) return fmt::format("{:.2g}", value);
    std::string digits = grouped(value, size >= 10 ? 1 : size >= 1 ? 2 : 3);
    if (digits.find('.') == std::string::npos) return digits;
    digits.erase(digits.find_last_not_of('0') + 1);
    return digits.ends_with('.') ? digits.substr(0, digits.size() - 1) : digits;
}

std::string withUnit(const std::string& number, const std::string& unit) {
    if (unit.empty() || number.find_first_of("0123456789") == std::string::npos) return number;
    if (unit == "%") return number + unit;
    if (unit != upperCase(unit)) return number + " " + unit;
    const std::string sign = unit.back() >= 'A' && unit.back() <= 'Z' ? unit + " " : unit;
    return number.starts_with('-') ? "-" + sign + number.substr(1) : sign + number;
}

std::string listed(Names items) {
    if (items.size() < 2) return join(items);
    const std::string last = items.back();
    items.pop_back();
    return phrase("{} and {}", join(items), last);
}

std::string percent(double share, int decimals) {
    return std::isfinite(share) ? grouped(100 * share, decimals) + "%" : grouped(share);
}

std::string wholePercent(double share) {
    constexpr double kOnePoint = 0.01;
    return percent(share, (share > 0 && share < kOnePoint) || (share < 1 && share > 1 - kOnePoint) ? 1 : 0);
}

std::string isoDate(double days) {
    using namespace std::chrono;
    if (std::isnan(days) || std::abs(days) > 1e7) return grouped(kMissing);
    const sys_seconds moment{seconds(std::llround(days * 86400))};
    const sys_days midnight = floor<std::chrono::days>(moment);
    const year_month_day date(midnight);
    const hh_mm_ss time(moment - midnight);
    std::string text = fmt::format("{:04}-{:02}-{:02}", static_cast<int>(date.year()),
                                   static_cast<unsigned>(date.month()), static_cast<unsigned>(date.day()));
    if (moment != midnight) {
        text += fmt::format(" {:02}:{:02}:{:02}", time.hours().count(), time.minutes().count(), time.seconds().count());
    }
    return text;
}

}  // namespace tessera
