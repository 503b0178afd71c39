#include <algorithm>
#include <array>
#include <chrono>

#include "core/base/text.h"
#include "core/base/types.h"
#include "core/import/cell_value.h"

namespace tessera {
namespace {

/// The place of a word in a list of names, if it is one of them or its first three or more letters.
int placeOfName(std::string_view word, const auto& names) {
    const std::string lower = lowerCase(word);
    const auto found = std::ranges::find_if(names, [&](std::string_view name) { return name.starts_with(lower); });
    return word.size() < 3 || found == names.end() ? -1 : toInt(found - names.begin());
}

constexpr std::array<std::string_view, 12> kMonthNames{"january",   "february", "march",    "april",
                                                       "may",       "june",     "july",     "august",
                                                       "september", "october",  "november", "december"};
constexpr std::array<std::string_view, 7> kDayNames{"monday", "tuesday",  "wednesday", "thursday",
                                                    "friday", "saturday", "sunday"};

class DateScanner {
public:
    explicit DateScanner(std::string_view text) : rest_(text) {}

    std::optional<double> read(bool dayFirst) {
        if (!readParts()) return std::nullopt;
        const auto day = calendarDay(dayFirst);
        const auto seconds = rest_.empty() ? 0 : timeOfDay();
        return day && seconds ? std::optional(*day + *seconds / 86400) : std::nullopt;
    }

private:
    struct Part {
        int value = 0;
        int digits = 0;  ///< 0 for a month's name.
    };

    Part number() {
        Part part;
        for (; part.digits < 9 && !rest_.empty() && rest_[0] >= '0' && rest_[0] <= '9'; rest_.remove_prefix(1)) {
            part = {10 * part.value + (rest_[0] - '0'), part.digits + 1};
        }
        return part;
    }

    std::string_view word() {
        std::size_t length = 0;
        while (length < rest_.size() && (rest_[length] | 0x20) >= 'a' && (rest_[length] | 0x20) <= 'z') ++length;
        const std::string_view letters = rest_.substr(0, length);
        rest_.remove_prefix(length);
        return letters;
    }

    bool take(std::string_view prefix) {
        const bool found = rest_.starts_with(prefix);
        if (found) rest_.remove_prefix(prefix.size());
        return found;
    }

    bool readParts() {
        while (count_ < 3 && !rest_.empty()) {
            Part part = number();
            if (part.digits == 0) {
                const std::string_view letters = word();
                part.value = placeOfName(letters, kMonthNames) + 1;
                if (part.value == 0 && (count_ > 0 || placeOfName(letters, kDayNames) < 0)) return false;
                named_ = named_ || part.value > 0;
            } else if (!rest_.empty() && rest_[0] > '9') {
                for (const std::string_view ending : {"st", "nd", "rd", "th", "年", "月", "日"}) take(ending);
            }
            if (part.digits > 0 || part.value > 0) parts_[count_++] = part;
            if (count_ == 1 && !rest_.empty()) mark_ = rest_[0];
            while (count_ < 3 && !rest_.empty() && isMark(rest_[0])) rest_.remove_prefix(1);
        }
        return count_ >= 2;
    }

    static bool isMark(char c) { return c == '-' || c == '/' || c == '.' || c == ' ' || c == ','; }

    std::optional<double> calendarDay(bool dayFirst) const {
        auto [year, month, day] = parts_;
        if (count_ == 2) {
            // A month: 2025-03 or March 2025.
            if (year.digits == 0) std::swap(year, month);
            if (year.digits != 4 || year.value < 1900 || year.value > 2100) return std::nullopt;
            if (!named_ && (mark_ != '-' || month.digits != 2)) return std::nullopt;
            day = {1, 1};
        } else if (year.digits != 4) {
            std::swap(year, day);
            // Nobody puts the month first between full stops, and 1.2.10 is a version.
            if (!named_ &&
                (mark_ == ' ' || mark_ == ',' || (mark_ == '.' && year.digits + month.digits + day.digits < 6))) {
                return std::nullopt;
            }
            if (named_ ? day.digits == 0 : !dayFirst && (mark_ != '.' || month.value > 12)) std::swap(day, month);
        }
        if (year.digits == 2) year.value += year.value < 50 ? 2000 : 1900;
        if ((year.digits != 2 && year.digits != 4) || month.digits > 2 || day.digits > 2 || day.digits == 0)
            return std::nullopt;
        const auto date = std::chrono::year(year.value) / month.value / day.value;
        if (!date.ok() || year.value < 1000) return std::nullopt;
        return toReal(std::chrono::sys_days(date).time_since_epoch().count());
    }

    /// In seconds. A time zone is dropped: the customer's own clock says on which day they bought.
    std::optional<double> timeOfDay() {
        take(",");
        if (!take(" ") && !take("T")) return std::nullopt;
        rest_ = trimmed(rest_);
        const Part hour = number();
        if (hour.digits == 0 || !take(":")) return std::nullopt;
        const Part minute = number();
        const Part second = take(":") ? number() : Part();
        if (!rest_.empty() && (take(".") || take(","))) number();
        int hours = hour.value;
        if (!rest_.empty()) {
            if (!take(" ")) take("\u202F");
            const std::string half = lowerCase(word());
            if (half == "am" || half == "pm") hours = hours % 12 + (half == "pm" ? 12 : 0);
            if (half.size() > 4 || rest_.find_first_not_of("+-:0123456789 ") != std::string_view::npos)
                return std::nullopt;
        }
        if (hours > 24 || minute.digits == 0 || minute.value > 59 || second.value > 60) return std::nullopt;
        return 3600 * hours + 60 * minute.value + second.value;
    }

    std::string_view rest_;
    std::array<Part, 3> parts_{};
    int count_ = 0;
    char mark_ = 0;
    bool named_ = false;
};

}  // namespace

std::optional<double> readDate(std::string_view cell, bool dayFirst) {
    return cell.size() < 6 || cell.size() > 48 ? std::nullopt : DateScanner(cell).read(dayFirst);
}

std::optional<double> readClearDate(std::string_view text) {
    const auto dayFirst = readDate(text, true);
    const auto monthFirst = readDate(text, false);
    if (dayFirst && monthFirst && dayFirst != monthFirst) return std::nullopt;
    return dayFirst ? dayFirst : monthFirst;
}

}  // namespace tessera
