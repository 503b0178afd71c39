#include "core/import/column_reader.h"

#include <fast_float/fast_float.h>

namespace tessera {
namespace {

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
        plain = at == end && whole > 0 && whole < 300;
    }

    double value(std::string_view cell) const {
        double number = 0;
        // Both parts are exact doubles, so their quotient is rounded correctly.
        constexpr std::array kPowers{1e0, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14};
        if (whole + decimals <= 15)
            return (negative ? -1 : 1) * toReal(static_cast<std::int64_t>(mantissa)) / kPowers[decimals];
        fast_float::from_chars(cell.data(), cell.data() + cell.size(), number);
        return number;
    }
};

/// 20250304, or a spreadsheet's count of days.
std::optional<double> dateInDigits(std::string_view cell, const PlainShape& shape) {
    if (shape.whole == 5 && !shape.negative) return shape.value(cell) - 25569;
    if (cell.size() != 8) return std::nullopt;
    return readDate(fmt::format("{}-{}-{}", cell.substr(0, 4), cell.substr(4, 2), cell.substr(6)), true);
}

std::uint64_t bitFor(std::uint64_t number) { return std::uint64_t{1} << (number * 0x9E3779B97F4A7C15ULL >> 58); }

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
    }
    if (shape.negative || (shape.decimals > 0 && !pointZero)) return;
    (pointZero ? evidence.pointZero : evidence.digits) += times;
    if (shape.whole > 15 || (zeroFirst && shape.whole > 1)) evidence.fragile += times;
    const std::uint64_t number = shape.mantissa;
    if (cell.size() == 5 && number >= 20000 && number < 55000) evidence.serialDates += times;
    if (cell.size() == 8 && number > 19000000 && number < 21000000 && number / 100 % 100 <= 12 && number % 100 <= 31) {
        evidence.compactDates += times;
    }
}

bool looksLikeCode(std::string_view cell) {
    const auto digits = std::ranges::count_if(cell, [](char c) { return c >= '0' && c <= '9'; });
    const auto letters = std::ranges::count_if(cell, [](char c) { return (c | 0x20) >= 'a' && (c | 0x20) <= 'z'; });
    const bool prefixed = cell[0] >= 'A' && cell[0] <= 'Z' && digits > 0;
    return letters > 0 && (digits >= 3 || prefixed) && cell.find_first_of(" .,") == std::string_view::npos;
}

void tallyShortYear(std::string_view cell, double day, Index times, Evidence& evidence) {
    if ((day >= kYear1960 && day < kYear2030) || cell.find(isoDate(day).substr(0, 4)) != std::string_view::npos) return;
    (day < kYear1960 ? evidence.fifties : evidence.thirtiesAndForties) += times;
}

/// Counts the cell towards each format, and gives its value in the one asked for.
std::optional<double> tally(std::string_view cell, CellFormat format, Index times, Evidence& evidence) {
    if (const PlainShape shape(cell); shape.plain) {
        tallyPlain(cell, shape, times, evidence);
        if (format == CellFormat::DecimalPoint) return shape.value(cell);
        return isDate(format) ? dateInDigits(cell, shape) : readCell(cell, format);
    }
    if (meansMissing(cell, false)) return kMissing;
    evidence.filled += times;
    if (std::ranges::none_of(cell, [](char c) { return (c >= '0' && c <= '9') || c == '\xEF'; })) {
        evidence.wordCells += times;
        evidence.addWord(cell);
        return std::nullopt;
    }
    std::array<std::optional<double>, 5> values;
    auto& [text, point, comma, dayFirst, monthFirst] = values;
    dayFirst = readDate(cell, true);
    const bool yearFirst = cell.size() > 4 && cell[4] == '-' && cell[2] >= '0' && cell[1] >= '0';
    monthFirst = yearFirst ? dayFirst : readDate(cell, false);
    if (dayFirst || monthFirst) {
        tallyShortYear(cell, dayFirst ? *dayFirst : *monthFirst, times, evidence);
    } else {
        point = readNumber(cell, '.');
        comma = readNumber(cell, ',');
        if (point || comma) evidence.numberBits |= bitFor(std::hash<std::string_view>()(cell));
        // 12E3 reads as a number, but programs write an exponent with a sign or a point.
        if (looksLikeCode(cell) && (!point || cell.find_first_of("+-") == std::string_view::npos) &&
            (!point || cell.find('E') != std::string_view::npos)) {
            evidence.codes += times;
        }
    }
    for (std::size_t way = 1; way < values.size(); ++way) evidence.fits[way] += values[way] ? times : 0;
    const bool twoNumbers = point && comma && *point != *comma;
    const bool twoDates = dayFirst && monthFirst && *dayFirst != *monthFirst;
    evidence.twoNumbers += twoNumbers ? times : 0;
    evidence.twoDates += twoDates ? times : 0;
    if ((twoNumbers || twoDates) && evidence.twoWayExample.empty()) evidence.twoWayExample = cell;
    return values[toInt(format)];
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

Evidence& Evidence::operator+=(const Evidence& other) {
    for (const auto count :
         {&Evidence::filled, &Evidence::twoNumbers, &Evidence::twoDates, &Evidence::digits, &Evidence::pointZero,
          &Evidence::fragile, &Evidence::codes, &Evidence::compactDates, &Evidence::serialDates,
          &Evidence::thirtiesAndForties, &Evidence::fifties, &Evidence::wordCells}) {
        this->*count += other.*count;
    }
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
        const auto value = tally(cell, format, end - row, piece.evidence);
        for (int same = row; same < end; ++same) {
            piece.values[same] = value.value_or(kMissing);
            if (!value) piece.badRows.push_back(same);
        }
    }
    return piece;
}

Categories joinTexts(std::span<ColumnPiece> pieces, bool verbatim, bool dropPointZero) {
    Categories joined;
    Dictionary levels;
    std::size_t rows = 0;
    for (const ColumnPiece& piece : pieces) rows += piece.codes.size();
    joined.codes.reserve(rows);
    for (ColumnPiece& piece : pieces) {
        Labels codes(piece.levels.size());
        for (int code = 0; code < countOf(codes); ++code) {
            std::string_view level = piece.levels[code];
            if (!verbatim) level = withoutHardSpaces(level);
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
