#include "core/import/cell_date.h"

#include <algorithm>
#include <array>
#include <chrono>
#include <cmath>

#include "core/base/text.h"
#include "core/base/types.h"
#include "core/import/cell_spelling.h"
#include "core/import/cell_value.h"

namespace tessera {
namespace {

/// From 1, if the word is one of the names or its first letters; otherwise 0.
int numberOfName(std::string_view word, const auto& names) {
    if (word.size() < spelling::kShortestName) return 0;
    const std::string lower = asciiLowerCase(word);
    const auto found = std::ranges::find_if(names, [&](std::string_view name) { return name.starts_with(lower); });
    return found == names.end() ? 0 : toInt(found - names.begin()) + 1;
}

std::int64_t valueOfDigits(std::string_view digits) {
    std::int64_t value = 0;
    for (const char c : digits) value = 10 * value + (c - '0');
    return value;
}

/// A day, a month, or a part of a time.
inline std::optional<int> oneOrTwoDigits(std::string_view text) {
    if (text.empty() || text.size() > 2 || !isAsciiDigit(text[0])) return std::nullopt;
    return toInt(valueOfDigits(text));
}

int fullYear(int lastYear, int year) { return lastYear - (lastYear % 100 + 100 - year % 100) % 100; }

std::optional<double> dayOfCalendar(std::string_view year, std::string_view month, std::string_view day) {
    if ((year.size() != 2 && year.size() != 4) || !isAsciiDigit(year[0])) return std::nullopt;
    const int written = toInt(valueOfDigits(year));
    const int full = year.size() == 2 ? fullYear(ColumnFormat().lastShortYear, written) : written;
    const int monthNumber =
        month.size() > 2 ? numberOfName(month, spelling::kMonthNames) : oneOrTwoDigits(month).value_or(0);
    const auto date = std::chrono::year(full) / monthNumber / oneOrTwoDigits(day).value_or(0);
    if (!date.ok() || full < spelling::kFirstYear) return std::nullopt;
    return toReal(std::chrono::sys_days(date).time_since_epoch().count());
}

inline std::size_t lengthOfDateMark(std::string_view text) {
    if (text.empty() || isAsciiDigit(text[0])) return 0;
    for (const std::string_view mark : spelling::kDateMarks) {
        if (mark[0] == text[0] && (mark.size() == 1 || text.starts_with(mark))) return mark.size();
    }
    return 0;
}

inline void skipDateMarks(std::string_view& text) {
    while (const std::size_t length = lengthOfDateMark(text)) text.remove_prefix(length);
}

/// Digits, without the ending of 1st or 2nd, or else letters.
inline std::string_view takeDatePart(std::string_view& text) {
    const std::string_view digits = takeWhile(text, isAsciiDigit);
    if (digits.empty()) return takeWhile(text, isAsciiLetter);
    if (text.size() > 1 && isAsciiLetter(text[0]) &&
        std::ranges::count(spelling::kOrdinals, asciiLowerCase(text.substr(0, 2))) > 0) {
        text.remove_prefix(2);
    }
    return digits;
}

/// 2025-03 or March 2025, as its first day.
std::optional<double> dayOfMonthAlone(std::string_view year, std::string_view month, char mark) {
    if (isAsciiLetter(year[0])) std::swap(year, month);
    if (isAsciiDigit(month[0]) && (mark != '-' || month.size() != 2)) return std::nullopt;
    const auto number = year.size() == 4 ? valueOfDigits(year) : 0;
    if (number < spelling::kFirstYearOfMonths || number > spelling::kLastYearOfMonths) return std::nullopt;
    return dayOfCalendar(year, month, "1");
}

DateReadings readCalendarDay(std::string_view text) {
    std::string_view afterWord = text;
    const std::string_view word = takeWhile(afterWord, isAsciiLetter);
    if (!word.empty() && numberOfName(word, spelling::kDayNames) > 0) skipDateMarks(text = afterWord);
    const std::string_view first = takeDatePart(text);
    const char mark = text.empty() ? '\0' : text[0];
    skipDateMarks(text);
    const std::string_view second = takeDatePart(text);
    skipDateMarks(text);
    const std::string_view third = takeDatePart(text);
    skipDateMarks(text);
    if (first.empty() || second.empty() || !text.empty()) return {};

    const auto inEitherOrder = [](std::optional<double> day) { return DateReadings{day, day}; };
    if (third.empty()) return inEitherOrder(dayOfMonthAlone(first, second, mark));
    if (first.size() == 4 && isAsciiDigit(first[0])) return inEitherOrder(dayOfCalendar(first, second, third));
    DateReadings readings;
    if (isAsciiLetter(first[0])) {
        readings = inEitherOrder(dayOfCalendar(third, first, second));
    } else if (isAsciiLetter(second[0])) {
        readings = inEitherOrder(dayOfCalendar(third, second, first));
    } else if (mark != ' ' && mark != ',' &&
               (mark != '.' || first.size() + second.size() + third.size() >= spelling::kFewestDottedDigits)) {
        readings = inEitherOrder(dayOfCalendar(third, second, first));
        // Between full stops the month comes first only where it cannot come second.
        if (mark != '.' || oneOrTwoDigits(second) > 12) readings.monthFirst = dayOfCalendar(third, first, second);
    }
    if (third.size() == 2 && (readings.dayFirst || readings.monthFirst)) readings.shortYear = oneOrTwoDigits(third);
    return readings;
}

/// `rest` follows the first colon. A time zone is dropped: the customer's own clock says on which day they bought.
std::optional<int> secondsOfClock(std::string_view hourDigits, std::string_view rest) {
    auto hour = oneOrTwoDigits(hourDigits);
    const auto minute = oneOrTwoDigits(takeWhile(rest, isAsciiDigit));
    std::optional<int> second = 0;
    if (rest.starts_with(':')) second = oneOrTwoDigits(takeWhile(rest = rest.substr(1), isAsciiDigit));
    if (rest.starts_with('.') || rest.starts_with(',')) takeWhile(rest = rest.substr(1), isAsciiDigit);
    if (!hour || !minute || !second || *hour > 24 || *minute > 59 || *second > 60) return std::nullopt;
    if (!rest.empty()) {
        takeWhile(rest, [](char c) { return c == ' '; });
        const std::string word = asciiLowerCase(takeWhile(rest, isAsciiLetter));
        if (word.size() > spelling::kLongestZone ||
            rest.find_first_not_of(spelling::kOffsetCharacters) != std::string_view::npos)
            return std::nullopt;
        if (word == "am" || word == "pm") hour = *hour % 12 + (word == "pm" ? 12 : 0);
    }
    return 3600 * *hour + 60 * *minute + *second;
}

}  // namespace

DateReadings DateReadings::of(std::string_view text) {
    constexpr std::size_t kShortestDate = 6;
    if (text.size() < kShortestDate || text.size() > spelling::kLongestValue) return {};
    const std::size_t colon = text.find(':');
    if (colon == std::string_view::npos) return readCalendarDay(text);
    std::size_t hour = colon;
    while (hour > 0 && isAsciiDigit(text[hour - 1])) --hour;
    if (hour == 0 || (text[hour - 1] != ' ' && text[hour - 1] != 'T' && text[hour - 1] != 't')) return {};
    const auto seconds = secondsOfClock(text.substr(hour, colon - hour), text.substr(colon + 1));
    if (!seconds) return {};
    DateReadings readings = readCalendarDay(text.substr(0, hour - 1));
    for (auto* day : {&readings.dayFirst, &readings.monthFirst}) {
        if (*day) **day += toReal(*seconds) / spelling::kSecondsPerDay;
    }
    return readings;
}

std::optional<double> readDateInDigits(std::string_view text) {
    const bool negative = text.starts_with('-');
    std::string_view rest = text.substr(negative ? 1 : 0);
    const std::string_view whole = takeWhile(rest, isAsciiDigit);
    if (!rest.empty() && (rest[0] != '.' || rest.size() == 1 || !std::ranges::all_of(rest.substr(1), isAsciiDigit)))
        return std::nullopt;
    if (!negative && whole.size() == spelling::kSerialDigits)
        return plainNumber(text).value_or(0) - spelling::kSerialOf1970;
    if (!negative && whole.size() == spelling::kCompactDigits && rest.find_first_not_of(".0") == std::string_view::npos)
        return dayOfCalendar(whole.substr(0, 4), whole.substr(4, 2), whole.substr(6));
    for (const std::size_t digits : spelling::kUnixDigits) {
        if (whole.size() >= digits && std::ranges::count(spelling::kSubsecondDigits, whole.size() - digits) > 0)
            return toReal(valueOfDigits(whole.substr(0, digits)) * (negative ? -1 : 1)) / spelling::kSecondsPerDay;
    }
    return std::nullopt;
}

double inCenturyUpTo(int lastYear, double day) {
    using namespace std::chrono;
    const sys_days midnight{days(toInt(std::floor(day)))};
    const year_month_day date(midnight);
    const sys_days moved(year(fullYear(lastYear, toInt(date.year()))) / date.month() / date.day());
    return day + toReal((moved - midnight).count());
}

std::optional<double> readDate(std::string_view cell, bool dayFirst) {
    std::string buffer;
    const auto readings = DateReadings::of(tidied(cell, buffer));
    return dayFirst ? readings.dayFirst : readings.monthFirst;
}

std::optional<double> readClearDate(std::string_view text) {
    const auto dayFirst = readDate(text, true);
    const auto monthFirst = readDate(text, false);
    if (dayFirst && monthFirst && dayFirst != monthFirst) return std::nullopt;
    return dayFirst ? dayFirst : monthFirst;
}

}  // namespace tessera
