#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string_view>

#include "core/table/column_format.h"

// What one cell can mean, whatever the computer's locale.
namespace tessera {

/// Takes grouping, currency signs, percents and bracketed negatives. `mark` is the decimal mark.
std::optional<double> readNumber(std::string_view cell, char mark);

/// The currency sign or code that a number bears, in one spelling for each; empty if it has none.
std::string_view currencyOf(std::string_view cell);

/// Days since 1970-01-01. The order only matters where the spelling leaves it open. A year of two digits lies between
/// 1950 and 2049.
std::optional<double> readDate(std::string_view cell, bool dayFirst);
/// For a date that is typed alone: nothing if it could have the day or the month first.
std::optional<double> readClearDate(std::string_view text);

std::optional<double> readCell(std::string_view cell, CellFormat format);

// The first days of those years.
inline constexpr double kYear1960 = -3653;
inline constexpr double kYear2030 = 21915;
inline constexpr double kYear2050 = 29220;

/// A number or a date in some format.
bool isTyped(std::string_view cell);

/// These say that there is no value, in any column.
inline constexpr std::array<std::string_view, 11> kMissingWords{"",    "NULL", "null", "N/A",  "n/a",   "#N/A",
                                                                "NaN", "nan",  "\\N",  "<NA>", "(null)"};

/// Among numbers or dates, many words say that there is no value. Among words few do: NA may be North America.
bool meansMissing(std::string_view cell, bool amongWords);

}  // namespace tessera
