#pragma once

#include <optional>
#include <string_view>

namespace tessera {

/// A cell as days since 1970-01-01, in either order. Most spellings give the same in both.
struct DateReadings {
    std::optional<double> dayFirst;
    std::optional<double> monthFirst;
    /// The year, if it is written with two digits. The days then lie between 1950 and 2049.
    std::optional<int> shortYear;

    /// Of a tidied() cell.
    static DateReadings of(std::string_view text);
};

/// 20250304, a spreadsheet's count of days, or a Unix time. Only a column that is known to hold dates is read so.
std::optional<double> readDateInDigits(std::string_view text);

/// The same day of the year and time, in the one of the hundred years up to `lastYear` that ends in the same digits.
double inCenturyUpTo(int lastYear, double day);

}  // namespace tessera
