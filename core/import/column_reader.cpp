#include "core/import/column_reader.h"

#include <fast_float/fast_float.h>

#include <algorithm>
#include <utility>

#include "core/import/cell_date.h"
#include "core/import/cell_number.h"
#include "core/import/cell_spelling.h"

namespace tessera {
namespace {

/// A double is printed with at most so many digits, and holds any whole number of so many.
constexpr int kPrintedDigits = 17;
constexpr int kExactDigits = 15;

/// A cell of the commonest kind: an optional minus, digits, and perhaps a point and more digits.
struct PlainShape {
    bool plain = false;
    bool negative = false;
    int whole = 0;
    int decimals = 0;
    /// All the digits as one number, while there are at most 19.
    std::uint64_t mantissa = 0;

    explicit PlainShape(std::string_view cell) : negative(cell[0] == '-') {
        const char* at = cell.data() + (negative ? 1 : 0);
        const char* const end = cell.data() + cell.size();
        const auto digits = [&] {
            const char* const start = at;
            for (; at != end && static_cast<unsigned char>(*at - '0') < 10; ++at)
                mantissa = 10 * mantissa + (*at - '0');
            return toInt(at - start);
        };
        whole = digits();
        if (end - at > 1 && *at == '.' && at[1] >= '0' && at[1] <= '9') {
            ++at;
            decimals = digits();
        }
        plain = at == end && whole > 0 && whole + decimals < 300;
    }

    double value(std::string_view cell) const {
        double number = 0;
        // Both parts are exact doubles, so their quotient is rounded correctly.
        constexpr std::array kPowers{1e0, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14};
        if (whole + decimals <= kExactDigits)
            return (negative ? -1 : 1) * toReal(static_cast<std::int64_t>(mantissa)) / kPowers[decimals];
        fast_float::from_chars(cell.data(), cell.data() + cell.size(), number);
        return number;
    }
};

std::uint64_t bitFor(std::uint64_t number) { return std::uint64_t{1} << (number * 0x9E3779B97F4A7C15ULL >> 58); }

void tallyOverlong(std::string_view cell, const PlainShape& shape, Index times, Evidence& evidence) {
    constexpr int kLongWholePart = 6;
    const std::size_t first = cell.find_first_not_of("-0.");
    if (first == std::string_view::npos) return;
    const std::string_view significant = cell.substr(first, cell.find_last_not_of("0.") + 1 - first);
    if (std::ranges::count_if(significant, isAsciiDigit) <= kPrintedDigits) return;
    evidence.overlong += times;
    if (shape.whole >= kLongWholePart) evidence.overlongOnBothSides += times;
}

bool couldBeUnixTime(std::string_view cell, const PlainShape& shape) {
    // Seconds had nine digits and began with 63 in 1990. They begin with 2 from 2033, as 2025030412 does.
    constexpr int kMostDigits = 19;
    if (shape.negative || shape.whole > kMostDigits) return false;
    return shape.whole % 3 == 1 ? cell[0] == '1' : shape.whole % 3 == 0 && cell >= "63";
}

void tallyPlain(std::string_view cell, const PlainShape& shape, Index times, Evidence& evidence) {
    const bool zeroFirst = cell[shape.negative ? 1 : 0] == '0';
    const bool maybeGrouped = shape.decimals == 3 && shape.whole <= 3 && !zeroFirst;
    const bool pointZero = shape.decimals == 1 && cell.back() == '0';
    evidence.filled += times;
    evidence.numberBits |= bitFor(shape.mantissa);
    evidence.fits[toInt(CellFormat::DecimalPoint)] += times;
    if (shape.decimals == 0 || maybeGrouped) evidence.fits[toInt(CellFormat::DecimalComma)] += times;
    if (maybeGrouped) {
        if (evidence.twoNumbers == 0) evidence.twoWayExample = cell;
        evidence.twoNumbers += times;
        evidence.barePointed += times;
    }
    if (std::cmp_greater_equal(shape.whole, spelling::kUnixDigits[0]) && couldBeUnixTime(cell, shape))
        evidence.unixTimes += times;
    if (shape.decimals > 0 && shape.whole + shape.decimals > kPrintedDigits)
        tallyOverlong(cell, shape, times, evidence);
    if (shape.negative || (shape.decimals > 0 && !pointZero)) return;
    (pointZero ? evidence.pointZero : evidence.digits) += times;
    if (shape.whole > kExactDigits || (zeroFirst && shape.whole > 1)) evidence.fragile += times;
    const std::uint64_t number = shape.mantissa;
    if (cell.size() <= ChoiceLists::kMostDigits) {
        evidence.singleChoices += times;
        evidence.highestChoice = std::max(evidence.highestChoice, toInt(number));
    }
    if (cell.size() == 5 && number >= 20000 && number < 55000) evidence.serialDates += times;
    if (cell.size() == 8 && number > 19000000 && number < 21000000 && number / 100 % 100 <= 12 && number % 100 <= 31) {
        evidence.compactDates += times;
    }
}

bool looksLikeCode(std::string_view cell) {
    const auto digits = std::ranges::count_if(cell, isAsciiDigit);
    const bool prefixed = cell[0] >= 'A' && cell[0] <= 'Z' && digits > 0;
    return (digits >= 3 || prefixed) && std::ranges::any_of(cell, isAsciiLetter) &&
           cell.find_first_of(" .,") == std::string_view::npos;
}

/// What stands around bare digits may show that they are no amount.
void tallyBareDigits(std::string_view cell, const NumberParts& parts, Index times, Evidence& evidence) {
    constexpr std::size_t kMostMultipliedDigits = 3;
    // A guard on digits keeps an id's zeros, or a telephone number's plus.
    if (cell[0] == spelling::kGuard && !parts.negative && parts.unit.empty()) evidence.codes += times;
    if (parts.unit.empty() && parts.multiplier.size() == 1 && parts.multiplier[0] <= 'Z') {
        evidence.likeSizes += times;
        if (parts.body.size() > kMostMultipliedDigits) evidence.codes += times;
    }
    if (!parts.unit.empty() && parts.unit != spelling::kPercent &&
        std::ranges::count(spelling::kCurrencySigns, parts.unit, &spelling::Variant::meant) == 0) {
        evidence.likeLabels += times;
    }
}

/// Gives the value if the format is one of numbers.
std::optional<double> tallyNumber(std::string_view cell, CellFormat format, Index times, Evidence& evidence) {
    evidence.lists.add(cell, times);
    const auto parts = NumberParts::of(cell);
    const bool point = parts && parts->fits('.');
    const bool comma = parts && parts->fits(',');
    if (!point && !comma) {
        if (looksLikeCode(cell)) evidence.codes += times;
        return std::nullopt;
    }
    const auto bodyHas = [&](char c) { return parts->body.find(c) != std::string_view::npos; };
    evidence.fits[toInt(CellFormat::DecimalPoint)] += point ? times : 0;
    evidence.fits[toInt(CellFormat::DecimalComma)] += comma ? times : 0;
    evidence.numberBits |= bitFor(std::hash<std::string_view>()(cell));
    if (!parts->unit.empty()) evidence.addUnit(parts->unit);
    if (!parts->multiplier.empty()) evidence.multiplied += times;
    if (std::ranges::all_of(parts->body, isAsciiDigit)) tallyBareDigits(cell, *parts, times, evidence);
    // 12E3 reads as a number, but programs write an exponent with a sign or a point.
    if (bodyHas('E') && looksLikeCode(cell) && cell.find_first_of("+-") == std::string_view::npos)
        evidence.codes += times;
    if (point && comma && (bodyHas('.') || bodyHas(','))) {
        if (evidence.twoWayExample.empty()) evidence.twoWayExample = cell;
        evidence.twoNumbers += times;
        if (bodyHas('.') && parts->unit != spelling::kPercent)
            (parts->unit.empty() ? evidence.barePointed : evidence.moneyPointed) += times;
    }
    if (format == CellFormat::Text || isDate(format)) return std::nullopt;
    return parts->value(format == CellFormat::DecimalPoint ? '.' : ',');
}

void tallyDate(std::string_view cell, const DateReadings& date, Index times, Evidence& evidence) {
    evidence.fits[toInt(CellFormat::DayFirst)] += date.dayFirst ? times : 0;
    evidence.fits[toInt(CellFormat::MonthFirst)] += date.monthFirst ? times : 0;
    if (date.dayFirst && date.monthFirst && date.dayFirst != date.monthFirst) {
        if (evidence.twoWayExample.empty()) evidence.twoWayExample = cell;
        evidence.twoDates += times;
    }
    if (date.shortYear) {
        evidence.shortYears.resize(100);
        evidence.shortYears[*date.shortYear] += times;
    }
}

struct TalliedCell {
    /// kMissing for a word that says so, and nothing for a cell that does not fit the format.
    std::optional<double> value;
    bool shortYear = false;
};

TalliedCell tallyOrnate(std::string_view written, CellFormat format, Index times, Evidence& evidence) {
    std::string buffer;
    const std::string_view cell = tidied(written, buffer);
    if (meansMissing(cell, false)) return {kMissing};
    evidence.filled += times;
    if (std::ranges::none_of(cell, isAsciiDigit)) {
        evidence.wordCells += times;
        evidence.addWord(cell);
        return {};
    }
    if (const auto date = DateReadings::of(cell); date.dayFirst || date.monthFirst) {
        tallyDate(cell, date, times, evidence);
        if (!isDate(format)) return {};
        return {format == CellFormat::DayFirst ? date.dayFirst : date.monthFirst, date.shortYear.has_value()};
    }
    const auto number = tallyNumber(cell, format, times, evidence);
    return {isDate(format) ? readDateInDigits(cell) : number};
}

/// Counts the cell towards each format, and gives its value in the one asked for.
TalliedCell tally(std::string_view cell, CellFormat format, Index times, Evidence& evidence) {
    const PlainShape shape(cell);
    if (!shape.plain) return tallyOrnate(cell, format, times, evidence);
    tallyPlain(cell, shape, times, evidence);
    if (format == CellFormat::DecimalPoint) return {shape.value(cell)};
    if (format == CellFormat::Text) return {};
    if (isDate(format)) return {readDateInDigits(cell)};
    return {shape.decimals == 0 ? shape.value(cell) : readNumber(cell, ',')};
}

/// Text that was pasted from a web page often has them at its ends.
std::string_view withoutHardSpaces(std::string_view text) {
    constexpr std::string_view kHardSpace = "\u00A0";
    while (text.starts_with(kHardSpace)) text = trimmed(text.substr(kHardSpace.size()));
    while (text.ends_with(kHardSpace)) text = trimmed(text.substr(0, text.size() - kHardSpace.size()));
    return text;
}

void readAsText(const Cells& cells, int column, ColumnPiece& piece) {
    piece.codes.reserve(cells.rows.size());
    std::vector<Index> counts;
    std::string_view previous;
    for (const auto& row : cells.rows) {
        const std::string_view cell = cells.at(row, column);
        const std::int32_t code = cell.empty()       ? kNoLabel
                                  : cell == previous ? piece.codes.back()
                                                     : piece.levels.add(cell);
        piece.codes.push_back(code);
        previous = cell;
        if (code == countOf(counts)) counts.push_back(0);
        if (code != kNoLabel) ++counts[code];
    }
    for (int code = 0; code < countOf(counts); ++code)
        tally(piece.levels[code], CellFormat::Text, counts[code], piece.evidence);
    piece.levels.seal();
}

}  // namespace

void Evidence::addWord(std::string_view word) {
    if (words.size() < kTrackedWords && std::ranges::count(words, lowerCase(word)) == 0)
        words.push_back(lowerCase(word));
}

void Evidence::addUnit(std::string_view unit) {
    if (std::ranges::find(units, unit) == units.end()) units.emplace_back(unit);
}

Evidence& Evidence::operator+=(const Evidence& other) {
    for (const auto count :
         {&Evidence::filled, &Evidence::twoNumbers, &Evidence::twoDates, &Evidence::barePointed,
          &Evidence::moneyPointed, &Evidence::digits, &Evidence::pointZero, &Evidence::fragile, &Evidence::overlong,
          &Evidence::overlongOnBothSides, &Evidence::codes, &Evidence::compactDates, &Evidence::serialDates,
          &Evidence::unixTimes, &Evidence::multiplied, &Evidence::likeSizes, &Evidence::likeLabels,
          &Evidence::singleChoices, &Evidence::wordCells}) {
        this->*count += other.*count;
    }
    shortYears.resize(std::max(shortYears.size(), other.shortYears.size()));
    for (std::size_t year = 0; year < other.shortYears.size(); ++year) shortYears[year] += other.shortYears[year];
    highestChoice = std::max(highestChoice, other.highestChoice);
    lists += other.lists;
    for (const std::string& unit : other.units) addUnit(unit);
    for (const std::string& word : other.words) addWord(word);
    numberBits |= other.numberBits;
    for (std::size_t way = 0; way < fits.size(); ++way) fits[way] += other.fits[way];
    if (twoWayExample.empty()) twoWayExample = other.twoWayExample;
    return *this;
}

ColumnPiece readPiece(const Cells& cells, int column, CellFormat format) {
    ColumnPiece piece{.format = format};
    if (format == CellFormat::Text) {
        readAsText(cells, column, piece);
        return piece;
    }
    const int count = countOf(cells.rows);
    piece.values.resize(count, kMissing);
    for (int row = 0, end = 0; row < count; row = end) {
        const std::string_view cell = cells.at(cells.rows[row], column);
        // Order lines repeat their date, and dates are slow to read.
        for (end = row + 1; isDate(format) && end < count && cells.at(cells.rows[end], column) == cell;) ++end;
        if (cell.empty()) continue;
        const auto [value, shortYear] = tally(cell, format, end - row, piece.evidence);
        for (int same = row; same < end; ++same) {
            piece.values[same] = value.value_or(kMissing);
            if (!value) piece.badRows.push_back(same);
            if (value && shortYear) piece.shortYearRows.push_back(same);
        }
    }
    return piece;
}

Categories joinTexts(std::span<ColumnPiece> pieces, bool verbatim, bool dropPointZero) {
    Categories joined;
    Dictionary levels;
    std::string buffer;
    std::size_t rows = 0;
    for (const ColumnPiece& piece : pieces) rows += piece.codes.size();
    joined.codes.reserve(rows);
    for (ColumnPiece& piece : pieces) {
        Labels codes(piece.levels.size());
        for (int code = 0; code < countOf(codes); ++code) {
            std::string_view level = piece.levels[code];
            if (!verbatim && std::ranges::any_of(level, [](char c) { return (c & 0x80) != 0; }))
                level = buffer = composed(withoutHardSpaces(level));
            if (dropPointZero && level.ends_with(".0")) level.remove_suffix(2);
            codes[code] = !verbatim && meansMissing(level, true) ? kNoLabel : levels.add(level);
        }
        for (const auto code : piece.codes) joined.codes.push_back(code == kNoLabel ? kNoLabel : codes[code]);
        piece.codes = Labels();
    }
    joined.levels.reserve(levels.size());
    for (int code = 0; code < levels.size(); ++code) joined.levels.emplace_back(levels[code]);
    return joined;
}

}  // namespace tessera
