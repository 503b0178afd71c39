#pragma once

#include <fmt/core.h>

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace tessera {

using Names = std::vector<std::string>;

/// The window installs its catalogue here before any other thread starts; without one, text stays English.
void setTranslator(std::string (*translator)(std::string_view english));
std::string translated(std::string_view english);

/// Words for the user: translates the pattern, then fills in its `{}`.
template <class... Args>
std::string phrase(fmt::format_string<Args...> pattern, Args&&... args) {
    const fmt::string_view english = pattern;
    return fmt::vformat(translated({english.data(), english.size()}), fmt::make_format_args(args...));
}

std::string_view trimmed(std::string_view text);
/// Letter by letter, in any alphabet. A letter that the other case would not give back, such as İ, stays as it is.
std::string lowerCase(std::string_view text);
std::string upperCase(std::string_view text);
std::string asciiLowerCase(std::string_view text);
/// Each accented letter as one character (NFC), or as a letter and its accents (NFD).
std::string composed(std::string_view text);
std::string decomposed(std::string_view text);
std::string withoutAccents(std::string_view text);
/// Each character of a UTF-8 text.
Names charactersOf(std::string_view text);
std::string capitalised(std::string text);
/// For the middle of a sentence. A first word in capitals, or of one letter, stays as it is.
std::string uncapitalised(std::string text);
std::string replaced(std::string_view text, std::string_view old, std::string_view replacement);
/// Trimmed pieces, without the empty ones.
Names split(std::string_view text, char separator);
std::string join(const Names& pieces, std::string_view separator = ", ");
/// The lower-case words of a column's name: "CustomerID" and "customer_id" both give "customer" and "id".
Names wordsOf(std::string_view name);
/// At most `length` characters, with an ellipsis where some are cut.
std::string shortened(std::string_view text, int length);
/// Broken, at spaces and hyphens where it can be, into at most `lines` lines of `length` characters; what does not fit
/// is shortened.
Names wrapped(std::string_view text, int length, int lines);

/// The number that the whole text spells in plain notation, if it is finite.
std::optional<double> plainNumber(std::string_view text);

/// For people: 12,345.68 with two decimals.
std::string grouped(double value, int decimals = 0);
/// For people: about three significant digits, and all the digits of a large number.
std::string readable(double value);
/// A currency goes before a number, as in $12 or USD 12, and any other unit after it.
std::string withUnit(const std::string& number, const std::string& unit);
/// "a, b and c".
std::string listed(Names items);
/// 0.1234 as "12.3%".
std::string percent(double share, int decimals = 1);
/// Without decimals, unless it would then read as none or as all.
std::string wholePercent(double share);
/// Days since 1970-01-01 as YYYY-MM-DD, with the time of day unless it is midnight; a dash beyond the calendar.
std::string isoDate(double days);

}  // namespace tessera
