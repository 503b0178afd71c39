#include "core/import/column_kind.h"

#include <algorithm>
#include <bit>

#include "core/import/cell_spelling.h"

namespace tessera {
namespace {

/// More distinct numbers than this are a measurement, and fewer may be levels.
constexpr int kMostNumberLevels = 12;

bool mostlyFits(Index good, Index filled) {
    const Index bad = filled - good;
    return good > 0 && (20 * bad <= filled || (bad <= 3 && good >= 4 * bad));
}

Index cellsOfNumbers(const Evidence& evidence) {
    return std::max(evidence.fit(CellFormat::DecimalPoint), evidence.fit(CellFormat::DecimalComma));
}

bool isMeasured(const Evidence& evidence) { return std::popcount(evidence.numberBits) > kMostNumberLevels; }

bool namesIdentifier(const Words& name) { return name.hasAny({Term::Id, Term::Serial, Term::Code, Term::Contact}); }

/// "Created by" and "visits per day" speak of a time, and hold none.
bool onlyMentionsTime(const Words& name) {
    return std::ranges::any_of(name.all(), [](const std::string& word) { return word == "by" || word == "per"; });
}

/// Digits alone are a date only under a name that says so. `values` counts the cells that are not words for none.
bool holdsDatesInDigits(const std::string& header, const Evidence& evidence, Index values) {
    const bool compact = evidence.compactDates == evidence.filled;
    const bool serial = evidence.serialDates == evidence.filled;
    if (!compact && !serial && !mostlyFits(evidence.unixTimes, values)) return false;
    const Words name(header);
    if (onlyMentionsTime(name)) return false;
    if (compact) return name.hasAny({Term::Date, Term::Timestamp, Term::Birth});
    // "Spend to date" is an amount.
    if (serial) return name.has(Term::Date) && !name.hasAny({Term::Until, Term::Id});
    const bool amount = namesMoney(name) && (name.has(Term::Until) || !name.has(Term::Date));
    return name.hasAny({Term::Date, Term::Timestamp}) && !namesIdentifier(name) && !amount;
}

/// Tells 3.6k from the 4K of a screen, and from the seat 12K.
bool multipliersAreClear(const Words& name, const Evidence& evidence) {
    const bool someSure = evidence.multiplied > evidence.likeSizes;
    if (!someSure && evidence.codes > 0) return false;
    if (namesMoney(name) || std::ranges::any_of(evidence.units, [](auto& unit) { return unit != spelling::kPercent; }))
        return true;
    if (namesIdentifier(name) && !someSure) return false;
    const bool amongNumbers = evidence.multiplied < cellsOfNumbers(evidence);
    if (isMeasured(evidence)) return someSure || amongNumbers || name.has(Term::Measure);
    const bool mostlyDistinct = 2 * Index{std::popcount(evidence.numberBits)} > evidence.filled;
    return someSure && amongNumbers && (mostlyDistinct || name.has(Term::Measure));
}

/// Such as 1234567890.1712345670. A database's averages have as many digits, but nearly all of them decimals.
bool holdsOverlongIds(const Words& name, const Evidence& evidence) {
    if (name.endsWith(Term::Id)) return true;
    return 2 * evidence.overlongOnBothSides > evidence.filled && !namesMoney(name) &&
           !name.hasAny({Term::Rate, Term::Measure});
}

/// The cells can be read as numbers, but say something else.
bool onlyLooksNumeric(const std::string& name, const Evidence& evidence) {
    const Index good = cellsOfNumbers(evidence);
    const bool whole = evidence.digits + evidence.pointZero + evidence.codes >= good;
    if (whole && (evidence.fragile > 0 || evidence.codes > 0)) return true;
    const ChoiceLists& lists = evidence.lists;
    if (lists.proofs > 0 && mostlyFits(evidence.singleChoices + lists.pairs + lists.proofs, evidence.filled))
        return true;
    if (evidence.overlong > 0 && holdsOverlongIds(Words(name), evidence)) return true;
    if (evidence.multiplied > 0 && !multipliersAreClear(Words(name), evidence)) return true;
    return evidence.likeLabels > 0 && evidence.likeLabels + evidence.digits >= good && !namesMoney(Words(name));
}

}  // namespace

ColumnType guessType(const std::string& name, const Evidence& evidence) {
    if (evidence.filled == 0) return ColumnType::Number;
    // A word or two that keep coming back among values, such as "refused" or "never", say that there is none.
    const bool marked = evidence.words.size() < Evidence::kTrackedWords && 2 * evidence.wordCells < evidence.filled;
    const Index unmarked = evidence.filled - (marked ? evidence.wordCells : 0);
    const Index dates = std::max(evidence.fit(CellFormat::DayFirst), evidence.fit(CellFormat::MonthFirst));
    if (mostlyFits(dates, evidence.filled) || mostlyFits(dates, unmarked) ||
        holdsDatesInDigits(name, evidence, unmarked)) {
        return ColumnType::Date;
    }
    // Among a few numbers, as in 1, 2, 3 and "more", a word is a level like them.
    const Index good = cellsOfNumbers(evidence);
    const bool numeric = mostlyFits(good, evidence.filled) || (isMeasured(evidence) && mostlyFits(good, unmarked));
    return numeric && !onlyLooksNumeric(name, evidence) ? ColumnType::Number : ColumnType::Text;
}

bool namesMoney(const Words& name) { return name.hasAny({Term::Revenue, Term::Amount, Term::Price}); }

bool mayListChoices(const Evidence& evidence, bool writesDecimalCommas) {
    // So many decimals are not all higher than their whole parts by chance.
    constexpr Index kTellingPairs = 10;
    // A question's last choices never start a list, and may never be ticked alone.
    constexpr int kUnseenChoices = 3;
    const ChoiceLists& lists = evidence.lists;
    if (lists.pairs == 0 || evidence.singleChoices + lists.pairs < cellsOfNumbers(evidence)) return false;
    if (lists.halves == lists.pairs) return false;
    if (lists.highestSecond > std::max(lists.highestFirst, evidence.highestChoice) + kUnseenChoices) return false;
    if (writesDecimalCommas) return lists.falling == 0 && lists.pairs >= kTellingPairs;
    return lists.falling == 0 || evidence.singleChoices > 0;
}

}  // namespace tessera
