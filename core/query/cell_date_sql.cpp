#include "core/query/cell_date_sql.h"

#include "core/query/cell_functions.h"

namespace tessera {
namespace {

class DateSql {
public:
    explicit DateSql(Query& query) : query_(query), sql_(query) {
        for (const std::string_view mark : spelling::kDateMarks) marks_ += mark;
    }

    SqlValues read(const std::string& cell, const ColumnFormat& format) {
        const std::string written = sql_.valueText(textOf(cell));
        const auto [counted, text] = readDigits(written);
        const auto [calendar, seconds] = takeClock(text);
        const Fields date = readFields(takeApart(calendar), format.lastShortYear);

        const std::string dayFits = isDay(date.year, date.month, date.day);
        const std::string monthFits = isDay(date.year, date.day, date.month);
        // 1 where only the day can come first, -1 where only the month can, 0 for both and NULL for neither.
        const std::string lean = sql_.letWith(
            seconds, "CASE WHEN {0} THEN CASE WHEN {1} AND NOT {2} THEN 1 ELSE 0 END WHEN {1} AND {2} THEN -1 END",
            dayFits, date.open, monthFits);
        const std::string votes = sql_.let("COALESCE(SUM({}) OVER (), 0)", lean);
        const bool monthStudied = format.settled && format.cells == CellFormat::MonthFirst;
        const std::string decided = format.settled ? ""
                                                   : fmt::format(" AND NOT ({} = 0 AND {} = 0 AND {} AND {} <> {})",
                                                                 votes, lean, date.open, date.day, date.month);
        const std::string swapped =
            sql_.let("CASE WHEN {0} {1} 0 THEN CASE WHEN {2} <= 0 THEN {3} END WHEN {2} >= 0{4} THEN 1 = 0 END", votes,
                     monthStudied ? "<=" : "<", lean, date.open, decided);
        const auto chosen = [&](const std::string& usual, const std::string& other) {
            return sql_.let("CASE WHEN {0} THEN {1} WHEN NOT {0} THEN {2} END", swapped, other, usual);
        };
        const std::string days = daysSince1970(date.year, chosen(date.month, date.day), chosen(date.day, date.month));
        const std::string value =
            sql_.let("COALESCE({}, {} + {} / {})", counted, days, sql_.real(seconds), spelling::kSecondsPerDay);
        return {value, sql_.let("({} AND {} IS NULL)", sql_.let("({} IS NOT NULL)", written), value), "''"};
    }

private:
    struct Parts {
        std::string first;
        /// The character after the first part.
        std::string mark;
        std::string second;
        /// '' for a month alone, and NULL if more follows.
        std::string third;
    };

    /// Numbers, as they are if the day comes first.
    struct Fields {
        std::string year;
        std::string month;
        std::string day;
        /// The spelling lets the day and the month change places.
        std::string open;
    };

    /// Stored dates as ISO text, and stored numbers without an exponent.
    std::string textOf(const std::string& cell) const {
        const std::string_view sql = query_.pick("(TO_JSONB({0}) #>> '{{}}') COLLATE \"C\"",
                                                 "CAST(CASE WHEN TYPEOF({0}) = 'real' AND {0} = CAST({0} AS INTEGER) "
                                                 "THEN CAST({0} AS INTEGER) ELSE {0} END AS TEXT)",
                                                 "COALESCE(CASE WHEN TYPEOF({0}) IN ('double', 'float') THEN "
                                                 "CAST(TRY_CAST(CAST({0} AS STRING) AS DECIMAL(38, 12)) "
                                                 "AS STRING) END, CAST({0} AS STRING))");
        return fmt::format(fmt::runtime(sql), cell);
    }

    std::string afterDigits(const std::string& text) const {
        return sql_.trimStart(text, query_.text(spelling::kDigits));
    }
    std::string afterLetters(const std::string& text) const {
        return sql_.trimStart(text, query_.text(spelling::kLetters));
    }
    std::string afterMarks(const std::string& text) const { return sql_.trimStart(text, query_.text(marks_)); }
    static std::string isWord(const std::string& part) { return part + " >= 'a'"; }

    std::string smallNumber(const std::string& part) const {
        return fmt::format("CASE WHEN LENGTH({0}) IN (1, 2) AND {0} < 'a' THEN {1} END", part, sql_.integer(part));
    }

    /// From 1, if the word is one of the names or its first letters.
    std::string numberOfName(const std::string& word, std::span<const std::string_view> names) const {
        constexpr int kWidth = 10;
        std::string all;
        for (const std::string_view name : names) all += fmt::format(" {:<{}}", name, kWidth - 1);
        const std::string place = sql_.position(query_.text(all), "' ' || " + word);
        return fmt::format("CASE WHEN LENGTH({}) >= {} THEN NULLIF({}, 0) END", word, spelling::kShortestName,
                           sql_.quotient(fmt::format("{} + {}", place, kWidth - 1), kWidth));
    }

    /// The days that bare digits count, and the text to read otherwise, in lower case.
    std::pair<std::string, std::string> readDigits(const std::string& text) {
        const std::string whole = sql_.let(
            "CASE WHEN NOT {} THEN LENGTH({}) END", sql_.matches(text, {"*[^0-9.-]*", "*[0-9.-]-*", "*.*.*", "*."}),
            sql_.trimStart(fmt::format("SUBSTR({}, 1, {} - 1)", text, sql_.position(text + " || '.'", "'.'")), "'-'"));
        const std::string positive = fmt::format("SUBSTR({}, 1, 1) <> '-'", text);
        std::string counted = fmt::format("CASE WHEN {} = {} AND {} THEN {} - {}", whole, spelling::kSerialDigits,
                                          positive, sql_.real(text), spelling::kSerialOf1970);
        for (const std::size_t digits : spelling::kUnixDigits) {
            Names lengths;
            for (const std::size_t finer : spelling::kSubsecondDigits)
                lengths.push_back(std::to_string(digits + finer));
            const std::string seconds = fmt::format("SUBSTR({}, 1, {} + {})", text, digits, sql_.position(text, "'-'"));
            counted += fmt::format(" WHEN {} IN ({}) THEN {} / {}", whole, join(lengths), sql_.real(seconds),
                                   spelling::kSecondsPerDay);
        }
        return {
            sql_.letWith(whole, "{} END", counted),
            sql_.let(
                "CASE WHEN {1} IS NULL THEN {2} WHEN {1} = {3} AND {4} AND {5} = '' THEN SUBSTR({0}, 1, 4) || '-' || "
                "SUBSTR({0}, 5, 2) || '-' || SUBSTR({0}, 7, 2) END",
                text, whole, sql_.lower(text), spelling::kCompactDigits, positive,
                sql_.trim(fmt::format("SUBSTR({}, {})", text, spelling::kCompactDigits + 1), ".0"))};
    }

    /// The text before the time of day, and the seconds of that time, which are NULL if it is none.
    std::pair<std::string, std::string> takeClock(const std::string& text) {
        const std::string colon = sql_.position(text, "':'");
        const std::string head = sql_.let("CASE WHEN {1} > 0 THEN SUBSTR({0}, 1, {1} - 1) END", text, colon);
        const std::string tail = sql_.let("CASE WHEN {1} > 0 THEN SUBSTR({0}, {1} + 1) END", text, colon);
        const std::string day = sql_.trimEnd(head, query_.text(spelling::kDigits));
        const std::string calendar =
            sql_.let("CASE WHEN {0} IS NULL THEN {1} WHEN {2} THEN SUBSTR({3}, 1, LENGTH({3}) - 1) END", head, text,
                     sql_.matches(head, {"*[ t][0-9]", "*[ t][0-9][0-9]"}), day);
        const std::string hour =
            sql_.letWith(head, "{}", smallNumber(fmt::format("SUBSTR({}, LENGTH({}) + 1)", head, day)));

        const std::string afterMinute = afterDigits(tail);
        const std::string minute = sql_.letWith(tail, "{}", smallNumber(CellFunctions::before(tail, afterMinute)));
        const std::string fromSecond = sql_.letWith(
            tail, "CASE WHEN SUBSTR({0}, 1, 1) = ':' THEN SUBSTR({0}, 2) ELSE '0' || {0} END", afterMinute);
        const std::string afterSecond = afterDigits(fromSecond);
        const std::string second = smallNumber(CellFunctions::before(fromSecond, afterSecond));
        const std::string inHour =
            sql_.let("CASE WHEN {0} <= 59 AND {1} <= 60 THEN 60 * {0} + {1} END", minute, second);
        const std::string zone =
            sql_.letWith(fromSecond, "LTRIM(CASE WHEN SUBSTR({0}, 1, 1) IN ('.', ',') THEN {1} ELSE {0} END)",
                         afterSecond, afterDigits(fmt::format("SUBSTR({}, 2)", afterSecond)));
        const std::string word = CellFunctions::before(zone, afterLetters(zone));
        return {
            calendar,
            sql_.let(
                "CASE WHEN {0} IS NULL THEN 0 WHEN {1} <= 24 AND LENGTH({2}) <= {3} AND {4} = '' THEN 3600 * CASE {2} "
                "WHEN 'am' THEN {1} % 12 WHEN 'pm' THEN {1} % 12 + 12 ELSE {1} END + {5} END",
                zone, hour, word, spelling::kLongestZone, sql_.trim(afterLetters(zone), spelling::kOffsetCharacters),
                inHour)};
    }

    /// What follows the first digits or letters.
    std::string afterPart(const std::string& text) {
        return sql_.letWith(text, "CASE WHEN {} THEN {} ELSE {} END", isWord(text), afterLetters(text),
                            afterDigits(text));
    }

    std::string withoutOrdinal(const std::string& text) const {
        return fmt::format("CASE WHEN {0} THEN SUBSTR({1}, 3) ELSE {1} END",
                           sql_.isOneOf(fmt::format("SUBSTR({}, 1, 2)", text), spelling::kOrdinals), text);
    }

    Parts takeApart(const std::string& calendar) {
        const std::string weekday =
            numberOfName(CellFunctions::before(calendar, afterLetters(calendar)), spelling::kDayNames);
        const std::string fromFirst = sql_.let("CASE WHEN {} AND {} > 0 THEN {} ELSE {} END", isWord(calendar), weekday,
                                               afterMarks(afterLetters(calendar)), calendar);
        const std::string afterFirst = afterPart(fromFirst);
        const std::string fromSecond = query_.let(afterMarks(withoutOrdinal(afterFirst)));
        const std::string afterSecond = afterPart(fromSecond);
        const std::string fromThird = query_.let(afterMarks(withoutOrdinal(afterSecond)));
        const std::string afterThird = afterPart(fromThird);
        return {sql_.let("NULLIF({}, '')", CellFunctions::before(fromFirst, afterFirst)),
                sql_.let("SUBSTR({}, 1, 1)", withoutOrdinal(afterFirst)),
                sql_.let("NULLIF({}, '')", CellFunctions::before(fromSecond, afterSecond)),
                sql_.let("CASE WHEN {} = '' THEN {} END", afterMarks(withoutOrdinal(afterThird)),
                         CellFunctions::before(fromThird, afterThird))};
    }

    Fields readFields(const Parts& parts, int lastShortYear) {
        const auto& [first, mark, second, third] = parts;
        // Where the year, month and day stand. The day and month of 'open' may change places.
        const std::string order = sql_.let(
            "CASE WHEN {0} IS NULL OR {1} IS NULL OR {2} IS NULL THEN NULL "
            "WHEN {2} = '' THEN CASE WHEN {4} THEN 'my' WHEN {5} OR {3} = '-' AND LENGTH({1}) = 2 THEN 'ym' END "
            "WHEN {4} THEN 'mdy' WHEN LENGTH({0}) = 4 THEN 'ymd' WHEN {5} THEN 'dmy' WHEN {3} IN (' ', ',') THEN NULL "
            "WHEN {3} <> '.' THEN 'open' WHEN LENGTH({0} || {1} || {2}) < {6} THEN NULL WHEN {7} > 12 THEN 'open' ELSE "
            "'dmy' END",
            first, second, third, mark, isWord(first), isWord(second), spelling::kFewestDottedDigits,
            smallNumber(second));
        const std::string year =
            sql_.letWith(order, "CASE WHEN {0} IN ('ymd', 'ym') THEN {1} WHEN {0} = 'my' THEN {2} ELSE {3} END", order,
                         first, second, third);
        const std::string month =
            sql_.letWith(order, "CASE WHEN {} IN ('mdy', 'my') THEN {} ELSE {} END", order, first, second);
        const std::string day = sql_.let(
            "CASE {} WHEN 'ymd' THEN {} WHEN 'mdy' THEN {} WHEN 'dmy' THEN {} WHEN 'open' THEN {} ELSE '1' END", order,
            third, second, first, first);
        const std::string number = sql_.integer(year);
        return {sql_.let("CASE WHEN {0} OR LENGTH({1}) NOT IN (2, 4) THEN NULL WHEN LENGTH({2}) = 2 THEN CASE WHEN {3} "
                         "BETWEEN {4} AND {5} "
                         "THEN {3} END WHEN LENGTH({1}) = 2 THEN {6} - ({7} - {3}) % 100 WHEN {3} >= {8} THEN {3} END",
                         isWord(year), year, order, number, spelling::kFirstYearOfMonths, spelling::kLastYearOfMonths,
                         lastShortYear, lastShortYear % 100 + 100, spelling::kFirstYear),
                sql_.let("COALESCE({}, {})", smallNumber(month), numberOfName(month, spelling::kMonthNames)),
                query_.let(smallNumber(day)), sql_.let("({} = 'open')", order)};
    }

    static std::string isDay(const std::string& year, const std::string& month, const std::string& day) {
        return fmt::format(
            "({0} > 0 AND {1} BETWEEN 1 AND 12 AND {2} BETWEEN 1 AND CASE WHEN {1} IN (4, 6, 9, 11) THEN 30 WHEN {1} "
            "<> 2 THEN 31 "
            "WHEN {0} % 4 = 0 AND ({0} % 100 <> 0 OR {0} % 400 = 0) THEN 29 ELSE 28 END)",
            year, month, day);
    }

    /// With years that start in March, the leap day comes last, and every five months have 153 days.
    std::string daysSince1970(const std::string& year, const std::string& month, const std::string& day) {
        constexpr int kCountOn1970 = 719'469;
        const std::string years = sql_.let("{} - CASE WHEN {} <= 2 THEN 1 ELSE 0 END", year, month);
        return fmt::format("365 * {} + {} - {} + {} + {} + {} - {}", years, sql_.quotient(years, 4),
                           sql_.quotient(years, 100), sql_.quotient(years, 400),
                           sql_.quotient(fmt::format("153 * (({} + 9) % 12) + 2", month), 5), day, kCountOn1970);
    }

    Query& query_;
    CellFunctions sql_;
    std::string marks_;
};

}  // namespace

SqlValues datesInSql(Query& query, const std::string& cell, const ColumnFormat& format) {
    return DateSql(query).read(cell, format);
}

}  // namespace tessera
