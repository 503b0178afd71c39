#include "core/import/formats.h"

#include <bit>

#include "core/import/import_params.h"

namespace tessera {
namespace {

/// The two formats of numbers, or of dates.
struct FormatPair {
    CellFormat usual;
    CellFormat other;
    Index Evidence::* twoWay;

    Index fit(const Evidence& evidence) const { return std::max(evidence.fit(usual), evidence.fit(other)); }

    std::optional<CellFormat> named(const std::string& key) const {
        if (key == formatKey(usual)) return usual;
        return key == formatKey(other) ? std::optional(other) : std::nullopt;
    }
    /// Nothing where the cells fit both equally well.
    std::optional<CellFormat> favoured(const Evidence& evidence) const {
        if (evidence.fit(usual) == evidence.fit(other)) return std::nullopt;
        return evidence.fit(usual) > evidence.fit(other) ? usual : other;
    }
};

constexpr FormatPair kNumberPair{CellFormat::DecimalPoint, CellFormat::DecimalComma, &Evidence::twoNumbers};
constexpr FormatPair kDatePair{CellFormat::DayFirst, CellFormat::MonthFirst, &Evidence::twoDates};

bool mostlyFits(Index good, Index filled) {
    const Index bad = filled - good;
    return good > 0 && (20 * bad <= filled || (bad <= 3 && good >= 4 * bad));
}

/// Null for text.
const FormatPair* kindOf(const std::string& name, const Evidence& evidence) {
    if (evidence.filled == 0) return &kNumberPair;
    // A word or two that keep coming back among values, such as "refused" or "never", say that there is none.
    const bool marked = evidence.words.size() < Evidence::kTrackedWords && 2 * evidence.wordCells < evidence.filled;
    const Index unmarked = evidence.filled - (marked ? evidence.wordCells : 0);
    if (const Index dates = kDatePair.fit(evidence); mostlyFits(dates, evidence.filled) || mostlyFits(dates, unmarked))
        return &kDatePair;
    if (evidence.compactDates == evidence.filled && hasWord(name, "date,dt,day,datum,time,joined,since,dob,birth")) {
        return &kDatePair;
    }
    // "Spend to date" is an amount.
    if (evidence.serialDates == evidence.filled && hasWord(name, "date,datum") && !hasWord(name, "to,key,id"))
        return &kDatePair;
    const Index good = kNumberPair.fit(evidence);
    const bool whole = evidence.digits + evidence.pointZero + evidence.codes >= good;
    if (whole && (evidence.fragile > 0 || evidence.codes > 0)) return nullptr;
    // Among a few numbers, as in 1, 2, 3 and "more", a word is a level like them.
    const bool measured = std::popcount(evidence.numberBits) > 12;
    return mostlyFits(good, evidence.filled) || (measured && mostlyFits(good, unmarked)) ? &kNumberPair : nullptr;
}

std::optional<CellFormat> favouredByOthers(const FormatPair& pair, const Names& names,
                                           const std::vector<Evidence>& all) {
    std::optional<CellFormat> agreed;
    for (std::size_t column = 0; column < all.size(); ++column) {
        const auto own = kindOf(names[column], all[column]) == &pair ? pair.favoured(all[column]) : std::nullopt;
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

/// Whether the years 30 to 49 lie in the past: as births, or next to the fifties.
bool looksBack(const std::string& name, const Evidence& evidence) {
    return evidence.thirtiesAndForties > 0 &&
           (evidence.fifties > 0 || hasWord(name, "dob,birth,birthdate,birthday,born,geburtsdatum,naissance"));
}

/// The separator tells which notation a file's writer uses, except for the marks that either might use.
bool separatorDecides(std::string_view separator, const Evidence& evidence) {
    if (separator == "semicolon") return false;
    return separator == "comma" || evidence.twoWayExample.find(',') == std::string::npos;
}

}  // namespace

std::string formatKey(CellFormat format) { return kImportTypes.choices[toInt(format)].key; }

std::vector<ColumnReading> chooseFormats(const Names& names, const std::vector<Evidence>& evidence,
                                         std::string_view separator, const Settings& settings,
                                         const ImportOptions& options) {
    const auto othersOnNumbers = favouredByOthers(kNumberPair, names, evidence);
    const auto othersOnDates = favouredByOthers(kDatePair, names, evidence);
    std::vector<ColumnReading> formats(names.size());
    for (std::size_t column = 0; column < names.size(); ++column) {
        const Evidence& own = evidence[column];
        ColumnReading& format = formats[column];
        const std::string asked = settings.entry(kImportTypes, names[column]);
        const FormatPair* pair = asked == "number" ? &kNumberPair : asked == "date" ? &kDatePair : nullptr;
        const auto studied = options.studied.find(lowerCase(names[column]));
        const ColumnFormat* known = studied == options.studied.end() ? nullptr : &studied->second;
        if (asked.empty() && !known) pair = kindOf(names[column], own);
        if (asked.empty() && known && known->cells != CellFormat::Text)
            pair = isDate(known->cells) ? &kDatePair : &kNumberPair;
        if (pair) {
            auto chosen = pair->favoured(own);
            if (!chosen && known && known->settled) chosen = pair->named(formatKey(known->cells));
            format.settled = chosen.has_value() || own.*pair->twoWay > 0;
            if (!chosen && own.*pair->twoWay == 0) chosen = pair->usual;
            if (!chosen) chosen = pair == &kDatePair ? othersOnDates : othersOnNumbers;
            if (!chosen && pair == &kNumberPair && separatorDecides(separator, own)) chosen = pair->usual;
            if (!chosen) format.ambiguity = ambiguityOf(names[column], own, *pair);
            format.cells = chosen.value_or(pair->usual);
        } else if (!asked.empty()) {
            format.cells = static_cast<CellFormat>(placeOfChoice(kImportTypes, asked));
            format.settled = true;
        }
        format.lastCentury = isDate(format.cells) && looksBack(names[column], own);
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
    for (const ColumnPiece& piece : pieces) {
        for (const auto row : piece.badRows) spelling.badRows.push_back(countOf(values) + row);
        values.insert(values.end(), piece.values.begin(), piece.values.end());
    }
    if (reading.lastCentury) {
        constexpr double kCentury = 36525;
        for (double& day : values) day -= day >= kYear2030 && day < kYear2050 ? kCentury : 0;
    }
    return Column::ofNumbers(std::move(name), std::move(values),
                             isDate(reading.cells) ? ColumnType::Date : ColumnType::Number, std::move(spelling));
}

}  // namespace tessera
