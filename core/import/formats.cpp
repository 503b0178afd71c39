#include "core/import/formats.h"

#include <algorithm>

#include "core/import/cell_date.h"
#include "core/import/century.h"
#include "core/import/column_kind.h"
#include "core/import/import_params.h"

namespace tessera {
namespace {

/// The two formats of numbers, or of dates.
struct FormatPair {
    CellFormat usual;
    CellFormat other;
    Index Evidence::* twoWay;

    bool has(CellFormat format) const { return format == usual || format == other; }
    /// Nothing where the cells fit both equally well.
    std::optional<CellFormat> favoured(const Evidence& evidence) const {
        if (evidence.fit(usual) == evidence.fit(other)) return std::nullopt;
        return evidence.fit(usual) > evidence.fit(other) ? usual : other;
    }
};

constexpr FormatPair kNumberPair{CellFormat::DecimalPoint, CellFormat::DecimalComma, &Evidence::twoNumbers};
constexpr FormatPair kDatePair{CellFormat::DayFirst, CellFormat::MonthFirst, &Evidence::twoDates};

/// Null for text.
const FormatPair* pairFor(ColumnType type) {
    return type == ColumnType::Text ? nullptr : type == ColumnType::Date ? &kDatePair : &kNumberPair;
}

/// What a file says of its notation, beyond one column's cells.
struct FileHabits {
    std::string_view separator;
    /// A workbook or a database, whose numbers reach us with a decimal point.
    bool storesNumbers = false;
    /// The formats that the columns which tell agree on.
    std::optional<CellFormat> numbers;
    std::optional<CellFormat> dates;
};

std::optional<CellFormat> agreedFormat(const FormatPair& pair, const std::vector<const FormatPair*>& pairs,
                                       const std::vector<Evidence>& all) {
    std::optional<CellFormat> agreed;
    for (std::size_t column = 0; column < all.size(); ++column) {
        if (pairs[column] != &pair || mayListChoices(all[column], false)) continue;
        const auto own = pair.favoured(all[column]);
        if (own && agreed && own != agreed) return std::nullopt;
        if (own) agreed = own;
    }
    return agreed;
}

std::string ambiguityOf(const std::string& name, const Evidence& evidence, const FormatPair& pair) {
    if (&pair == &kDatePair) {
        return phrase("The dates in \"{0}\", such as {1}, could have the day or the month first.", name,
                      evidence.twoWayExample);
    }
    return phrase("In \"{0}\", numbers such as {1} could be decimals or thousands.", name, evidence.twoWayExample);
}

/// Money seldom has three decimals, so $130.990 is as likely to be thousands, whatever the separator.
bool isPointedMoney(const Words& name, const Evidence& evidence, const FileHabits& file) {
    if (evidence.moneyPointed > 0) return true;
    // An average or a rate has as many decimals as it likes.
    return evidence.barePointed > 0 && !file.storesNumbers && namesMoney(name) && !name.has(Term::Rate);
}

/// Tells a format from its twin: by the cells, else by the study, else by the rest of the file.
ColumnReading chooseTwin(const FormatPair& pair, const std::string& name, const Evidence& own,
                         const ColumnFormat* studied, const FileHabits& file) {
    const auto told = [](CellFormat format) { return ColumnReading{{.cells = format, .settled = true}}; };
    if (const auto favoured = pair.favoured(own)) return told(*favoured);
    if (studied && studied->settled && pair.has(studied->cells)) return told(studied->cells);
    ColumnReading reading{{.cells = pair.usual}};
    if (own.*pair.twoWay == 0) return reading;
    if (const auto others = &pair == &kDatePair ? file.dates : file.numbers) return told(*others);
    if (&pair == &kNumberPair && !isPointedMoney(Words(name), own, file)) {
        if (file.separator == "comma") return told(pair.usual);
        // Tabs and bars are everyone's. A point is then taken as it usually is, though nothing bears that out.
        if (file.separator != "semicolon" && own.twoWayExample.find(',') == std::string::npos) return reading;
    }
    reading.ambiguity = ambiguityOf(name, own, pair);
    return reading;
}

ColumnReading chooseFormat(const std::string& name, const Evidence& own, const FormatPair* guessed,
                           const std::string& asked, const ColumnFormat* studied, const FileHabits& file) {
    if (asked == "number" || asked == "date")
        return chooseTwin(asked == "date" ? kDatePair : kNumberPair, name, own, studied, file);
    if (!asked.empty())
        return {{.cells = static_cast<CellFormat>(placeOfChoice(kImportTypes, asked)), .settled = true}};
    if (studied && studied->cells == CellFormat::Text) return {};
    if (studied) return chooseTwin(isDate(studied->cells) ? kDatePair : kNumberPair, name, own, studied, file);
    if (!guessed) return {};
    ColumnReading reading = chooseTwin(*guessed, name, own, nullptr, file);
    if (guessed == &kNumberPair &&
        mayListChoices(own, file.separator == "semicolon" || file.numbers == CellFormat::DecimalComma)) {
        reading.settled = false;
        reading.ambiguity =
            phrase("In \"{0}\", cells such as {1} could be decimals or lists of answers.", name, own.lists.example);
    }
    return reading;
}

}  // namespace

std::string formatKey(CellFormat format) { return kImportTypes.choices[toInt(format)].key; }

std::vector<ColumnReading> chooseFormats(const Names& names, const std::vector<Evidence>& evidence,
                                         std::string_view separator, const Settings& settings,
                                         const ImportOptions& options) {
    std::vector<const FormatPair*> pairs(names.size());
    for (std::size_t column = 0; column < names.size(); ++column)
        pairs[column] = pairFor(guessType(names[column], evidence[column]));
    const FileHabits file{.separator = separator,
                          .storesNumbers = settings.text(kImportSeparator) != separator,
                          .numbers = agreedFormat(kNumberPair, pairs, evidence),
                          .dates = agreedFormat(kDatePair, pairs, evidence)};
    std::vector<ColumnReading> formats(names.size());
    for (std::size_t column = 0; column < names.size(); ++column) {
        const std::string& name = names[column];
        const Evidence& own = evidence[column];
        const auto entry = options.studied.find(lowerCase(name));
        const ColumnFormat* studied = entry == options.studied.end() ? nullptr : &entry->second;
        ColumnReading& format = formats[column];
        format = chooseFormat(name, own, pairs[column], settings.entry(kImportTypes, name), studied, file);
        if (isDate(format.cells)) {
            format.lastShortYear = studied && isDate(studied->cells) ? studied->lastShortYear
                                                                     : chooseLastShortYear(Words(name), own.shortYears);
        }
        const bool whole = own.digits == own.filled || own.pointZero == own.filled;
        format.digitsOnly = format.cells == CellFormat::DecimalPoint && whole && own.fragile == 0;
        format.dropPointZero = format.cells == CellFormat::Text && own.filled > 0 && own.pointZero == own.filled;
    }
    return formats;
}

Column joinPieces(std::string name, std::vector<ColumnPiece> pieces, const ColumnReading& reading, Spelling spelling) {
    spelling.ambiguity = reading.ambiguity;
    spelling.digitsOnly = reading.digitsOnly;
    spelling.format = static_cast<const ColumnFormat&>(reading);
    if (reading.cells == CellFormat::Text) {
        return Column::ofCategories(std::move(name), joinTexts(pieces, false, reading.dropPointZero),
                                    std::move(spelling));
    }
    std::vector<double> values;
    std::size_t rows = 0;
    for (const ColumnPiece& piece : pieces) rows += piece.values.size();
    values.reserve(rows);
    Evidence all;
    for (ColumnPiece& piece : pieces) {
        for (const auto row : piece.badRows) spelling.badRows.push_back(countOf(values) + row);
        if (reading.lastShortYear != ColumnFormat().lastShortYear) {
            for (const auto row : piece.shortYearRows)
                piece.values[row] = inCenturyUpTo(reading.lastShortYear, piece.values[row]);
        }
        values.insert(values.end(), piece.values.begin(), piece.values.end());
        all += piece.evidence;
    }
    if (!isDate(reading.cells) && !all.units.empty()) {
        spelling.units = std::move(all.units);
        std::ranges::sort(spelling.units);
    }
    return Column::ofNumbers(std::move(name), std::move(values),
                             isDate(reading.cells) ? ColumnType::Date : ColumnType::Number, std::move(spelling));
}

}  // namespace tessera
