#pragma once

#include <QHash>
#include <QString>
#include <cmath>
#include <string>
#include <vector>

namespace tessera {

/// With the 15 significant digits that a spreadsheet shows; a whole number with all that it has.
std::string spreadsheetNumber(double value);

/// The number formats of a workbook, xls or xlsx, as far as they change what a number is.
class NumberStyles {
public:
    /// Before the styles that use it.
    void defineFormat(int id, const QString& code);
    /// Styles are numbered from 0, in the order of these calls.
    void addStyle(int formatId);
    void countDaysFrom1904();

    bool isPlain(std::size_t style) const {
        return style >= styles_.size() || (std::isinf(styles_[style].firstDate) && styles_[style].paddedDigits <= 1);
    }
    /// A date as ISO, an id with its leading zeros, and anything else plainly. Times and durations count in days.
    std::string spelt(double number, std::size_t style) const;

private:
    struct Format {
        /// Numbers from this one on are dates.
        double firstDate;
        /// For an id shown as 00042.
        int paddedDigits = 0;
    };

    static constexpr double kDayZeroOf1900 = -25569;
    static constexpr double kDayZeroOf1904 = -24107;

    QHash<int, Format> defined_;
    std::vector<Format> styles_;
    /// In days since 1970.
    double dayZero_ = kDayZeroOf1900;
};

}  // namespace tessera
