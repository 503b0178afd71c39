#include "core/import/number_styles.h"

#include <QLocale>
#include <QRegularExpression>
#include <algorithm>
#include <array>
#include <cmath>

#include "core/base/text.h"
#include "core/base/types.h"

namespace tessera {
namespace {

/// The day after 9999-12-31.
constexpr double kEndOfSheetCalendar = 2'958'466;
/// Up to here a double holds every whole number.
constexpr double kLastExactWhole = 0x1p53;
constexpr double kLastSpeltInFull = 1e18;

/// The formats that need no definition: Western, East Asian and Thai.
constexpr std::array kBuiltInDates{14, 15, 16, 17, 22, 27, 28, 29, 30, 31, 36, 50,
                                   51, 52, 53, 54, 57, 58, 71, 72, 73, 74, 77, 81};
/// Dates in Japan and Korea, but times of day in China.
constexpr std::array kBuiltInDatesOrTimes{34, 35, 55, 56};

bool formatShowsDate(QString code) {
    constexpr auto kAnyCase = QRegularExpression::CaseInsensitiveOption;
    // Quoted and escaped text, padding, colours and locales, and the names of the plain format.
    static const QRegularExpression kLiterals(R"("[^"]*"|[\\_*].|\[(?![hms]+\])[^\]]*\]|General|Standard|(?<=s)[.,]0+)",
                                              kAnyCase);
    static const QRegularExpression kDigits("[0#?]");
    static const QRegularExpression kDayOrYear("[dy]|mmm|ge", kAnyCase);
    static const QRegularExpression kClock(R"([hs\[])", kAnyCase);
    return std::ranges::any_of(code.remove(kLiterals).split(';'), [](const QString& section) {
        if (section.contains(kDigits)) return false;
        // Away from hours and seconds, m is the month.
        return section.contains(kDayOrYear) ||
               (section.contains('m', Qt::CaseInsensitive) && !section.contains(kClock));
    });
}

}  // namespace

std::string spreadsheetNumber(double value) {
    if (value != std::round(value) || std::abs(value) >= kLastSpeltInFull) return fmt::format("{:.15g}", value);
    if (std::abs(value) <= kLastExactWhole) return fmt::format("{:.0f}", value);
    // Zeros, where the binary fraction would invent digits.
    return QString::number(value, 'f', QLocale::FloatingPointShortest).toStdString();
}

void NumberStyles::defineFormat(int id, const QString& code) {
    // No spreadsheet takes a longer one.
    constexpr int kLongestFormat = 255;
    if (code.isEmpty() || code.size() > kLongestFormat) return;
    const bool onlyZeros = code.count('0') == code.size();
    defined_.insert(id, {formatShowsDate(code) ? 0 : kInfinity, onlyZeros ? toInt(code.size()) : 0});
}

void NumberStyles::addStyle(int formatId) {
    Format builtIn{kInfinity};
    if (std::ranges::binary_search(kBuiltInDates, formatId)) builtIn.firstDate = 0;
    if (std::ranges::binary_search(kBuiltInDatesOrTimes, formatId)) builtIn.firstDate = 1;
    styles_.push_back(defined_.value(formatId, builtIn));
}

void NumberStyles::countDaysFrom1904() { dayZero_ = kDayZeroOf1904; }

std::string NumberStyles::spelt(double number, std::size_t style) const {
    if (style >= styles_.size() || number < 0) return spreadsheetNumber(number);
    const Format& format = styles_[style];
    if (number >= format.firstDate && number < kEndOfSheetCalendar) return isoDate(number + dayZero_);
    return fmt::format("{:0>{}}", spreadsheetNumber(number), format.paddedDigits);
}

}  // namespace tessera
