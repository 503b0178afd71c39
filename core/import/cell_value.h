#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "core/table/column_format.h"

// What one cell can mean, whatever the computer's locale.
namespace tessera {

/// Takes grouping, currency signs, percents, multipliers and bracketed negatives. `mark` is the decimal mark.
std::optional<double> readNumber(std::string_view cell, char mark);

/// The currency that a number bears, or that the cell names alone; empty if there is none. It is spelt as its ISO code,
/// but for signs that several currencies use, such as $ and ¥.
std::string_view currencyOf(std::string_view cell);

/// Days since 1970-01-01. The order only matters where the spelling leaves it open. A year of two digits lies between
/// 1950 and 2049.
std::optional<double> readDate(std::string_view cell, bool dayFirst);
/// For a date that is typed alone: nothing if it could have the day or the month first.
std::optional<double> readClearDate(std::string_view text);

std::optional<double> readCell(std::string_view cell, CellFormat format);

/// A number or a date in some format.
bool isTyped(std::string_view cell);

/// These say that there is no value, in any column.
inline constexpr std::array<std::string_view, 11> kMissingWords{"",    "NULL", "null", "N/A",  "n/a",   "#N/A",
                                                                "NaN", "nan",  "\\N",  "<NA>", "(null)"};

/// Among numbers or dates, many words say that there is no value. Among words few do: NA may be North America.
bool meansMissing(std::string_view cell, bool amongWords);

/// Trimmed, and with plain characters for their typeset and full-width twins. The result may lie in `buffer`.
std::string_view tidied(std::string_view cell, std::string& buffer);

// Objects, so that the algorithms that are given them can inline them.
inline constexpr auto isAsciiDigit = [](char c) { return c >= '0' && c <= '9'; };
inline constexpr auto isAsciiLetter = [](char c) { return (c | 0x20) >= 'a' && (c | 0x20) <= 'z'; };

/// Takes from the start of the text the characters that pass the test.
inline std::string_view takeWhile(std::string_view& text, const auto& test) {
    std::size_t length = 0;
    while (length < text.size() && test(text[length])) ++length;
    const std::string_view taken = text.substr(0, length);
    text.remove_prefix(length);
    return taken;
}

}  // namespace tessera
