#include <algorithm>
#include <cmath>
#include <map>
#include <ranges>

#include "core/base/labels.h"
#include "core/base/limits.h"
#include "core/base/parallel.h"
#include "core/import/cell_value.h"
#include "core/schema/guess.h"

namespace tessera {
namespace {

/// Surveys use up to three, such as 97, 98 and 99.
constexpr std::size_t kMostCodesAtAnEnd = 3;
/// With more distinct values than this, a column measures something; with fewer, it may be a price list or a scale.
constexpr std::size_t kFewLevels = 12;
constexpr double kYear = 365.25;

struct Pile {
    double value = 0;
    Index count = 0;
};

/// The most extreme distinct values at one end, from the outside in.
std::vector<Pile> pilesAt(std::span<const double> values, double sign, bool wholeDays) {
    constexpr std::size_t kPiles = kFewLevels + kMostCodesAtAnEnd;
    std::vector<Pile> piles;
    double bar = -kInfinity;
    for (auto next = values.begin(); next != values.end();) {
        const double value = *next;
        const auto first = next++;
        while (next != values.end() && *next == value) ++next;
        // A day's start lies less than a day from any of its moments.
        if (std::isnan(value) || sign * value + toReal(wholeDays) < bar) continue;
        const double reach = sign * (wholeDays ? std::floor(value) : value);
        const auto place =
            piles.begin() + std::ranges::count_if(piles, [&](const Pile& pile) { return pile.value > reach; });
        if (place != piles.end() && place->value == reach) {
            place->count += next - first;
            continue;
        }
        piles.insert(place, {reach, next - first});
        piles.resize(std::min(piles.size(), kPiles));
        if (piles.size() == kPiles) bar = piles.back().value;
    }
    for (Pile& pile : piles) pile.value *= sign;
    return piles;
}

/// As people and programs choose them: 99, 998, -9, 888, -1.
bool looksLikeCode(double value) {
    if (value != std::round(value) || std::abs(value) > 1e12) return false;
    const std::string digits = fmt::format("{:.0f}", std::abs(value));
    if (digits.size() == 1) return value < 0 || value == 9;
    const bool nines = digits.find_first_not_of('9') >= digits.size() - 1 && digits.back() >= '6';
    return nines || (digits.find_first_not_of(digits[0]) == std::string::npos && (value < 0 || digits[0] >= '7'));
}

/// What lies between the piles that might be codes.
struct Rest {
    double range = 0;
    bool varied = false;
};

class CodeFinder {
public:
    explicit CodeFinder(const Column& column)
        : date_(column.type() == ColumnType::Date),
          money_(Words(column.name()).hasAny({Term::Revenue, Term::Amount, Term::Price, Term::Charge}) ||
                 !column.spelling().units.empty()),
          low_(pilesAt(column.numbers(), -1, date_)),
          high_(pilesAt(column.numbers(), 1, date_)) {}

    /// The most that can be peeled off both ends, leaving at least two values.
    std::vector<double> codes() const {
        std::vector<double> best;
        for (std::size_t lows = 0; lows <= kMostCodesAtAnEnd; ++lows) {
            for (std::size_t highs = 0; highs <= kMostCodesAtAnEnd && lows + highs + 2 <= low_.size(); ++highs) {
                const Rest rest{high_[highs].value - low_[lows].value, low_.size() - lows - highs > kFewLevels};
                if (lows + highs <= best.size() || !areCodes(low_, lows, rest) || !areCodes(high_, highs, rest))
                    continue;
                best.clear();
                for (std::size_t i = 0; i < lows + highs; ++i)
                    best.push_back(i < lows ? low_[i].value : high_[i - lows].value);
            }
        }
        std::ranges::sort(best);
        return best;
    }

private:
    bool areCodes(const std::vector<Pile>& end, std::size_t count, const Rest& rest) const {
        return std::ranges::all_of(std::span(end).first(count), [&](const Pile& pile) {
            const double gap = std::abs(pile.value - end[count].value);
            return date_ ? isDateCode(pile, gap, rest) : isNumberCode(pile, gap, rest);
        });
    }

    bool isNumberCode(const Pile& pile, double gap, const Rest& rest) const {
        constexpr double kFarOut = 5;
        constexpr double kBeyondDoubt = 10;
        constexpr Index kPile = 3;
        const bool far = gap > kFarOut * rest.range;
        if (!looksLikeCode(pile.value)) {
            // A zero is mostly a true zero, though not among years.
            const bool plausible = pile.value == 0 ? gap < 1800 || gap > 2100 : money_;
            return !plausible && rest.varied && pile.count >= kPile && gap > kBeyondDoubt * rest.range;
        }
        // Prices end in nines too.
        if (money_ && pile.value > 0) return rest.varied && pile.count >= kPile && gap > 2 * rest.range;
        // No age or score is -1.
        constexpr double kClearGap = 5;
        if (pile.value < 0 && pile.value + gap > 0 && gap > std::max(kClearGap, rest.range / kClearGap) && !money_ &&
            pile.count >= kPile)
            return true;
        // Answers are coded from 0 or 1, where -1 lies close by; a scale from -1 to 1 has no gap.
        if (pile.value < 0 && !rest.varied && gap > 1 && low_[0].value >= -1) return pile.count >= kPile;
        if (std::abs(pile.value) < 10) return pile.count >= limits::kFewestShown && gap >= rest.range && gap > 2;
        return gap > rest.range && (pile.count >= kPile || far);
    }

    static bool isDateCode(const Pile& pile, double gap, const Rest& rest) {
        const std::string day = isoDate(pile.value);
        const bool turnOfYear = day.ends_with("-01-01") || day.ends_with("-12-31") || day.ends_with("-12-30");
        const bool beyondLives = day < "1901" || day >= "2099";
        return (beyondLives && gap > 10 * kYear) ||
               (turnOfYear && pile.count >= 3 && gap > std::max(rest.range, 5 * kYear));
    }

    bool date_;
    bool money_;
    std::vector<Pile> low_;
    std::vector<Pile> high_;
};

State::Place placeOf(const Words& word, const Column& column) {
    if (word.spell(Term::Unlimited)) return State::Place::Highest;
    if (!word.startsWith(Term::Never) && !word.spell(Term::Never)) return State::Place::Middle;
    // Never is longer ago than any time, and less often than any count.
    const bool elapsed = column.type() == ColumnType::Number && Words(column.name()).has(Term::Elapsed);
    return elapsed ? State::Place::Highest : State::Place::Lowest;
}

void guessStates(const Column& column, ColumnSchema& schema) {
    const Rows& bad = column.spelling().badRows;
    auto unexplained = std::ssize(bad);
    std::map<std::string, Index> counts;
    for (const auto row : unexplained >= limits::kFewestShown ? bad : Rows()) ++counts[lowerCase(column.original(row))];
    for (const auto& [cell, count] : counts) {
        if (count < limits::kFewestShown || cell.find_first_of("0123456789") != std::string::npos) continue;
        const Words word(cell);
        if (word.all().empty() || word.spell(Term::NoAnswer)) continue;
        schema.states.push_back({cell, placeOf(word, column)});
        unexplained -= count;
    }
    schema.tolerant = unexplained > 0;
}

Names guessNoAndYes(const Column& column) {
    if (column.type() == ColumnType::Number) {
        const bool flag =
            std::ranges::all_of(column.numbers(), [](double v) { return v == 0 || v == 1 || std::isnan(v); });
        return flag ? Names{"0", "1"} : Names();
    }
    constexpr std::size_t kMostSpellings = 8;
    if (column.type() != ColumnType::Text || column.categories().levels.size() > kMostSpellings) return {};
    Names levels = column.inOneSpelling().categories().levels;
    if (levels.size() != 2) return {};
    if (Words(levels[0]).spell(Term::Yes)) std::swap(levels[0], levels[1]);
    return Words(levels[0]).spell(Term::No) && Words(levels[1]).spell(Term::Yes) ? levels : Names();
}

void declareCodes(const std::string& declared, ColumnSchema& schema) {
    if (lowerCase(declared) == "none") return;
    for (const std::string& code : split(declared, ',')) {
        const auto value = schema.type() == ColumnType::Date ? readClearDate(code) : plainNumber(code);
        if (value && schema.type() != ColumnType::Text) schema.missingCodes.push_back(*value);
        schema.missingWords.push_back(lowerCase(code));
        if (std::erase_if(schema.states, [&](const State& state) { return state.word == lowerCase(code); }) > 0)
            schema.tolerant = true;
    }
}

ColumnSchema readingOf(const Column& column, const Settings& settings) {
    const Spelling& spelling = column.spelling();
    ColumnSchema schema{.name = column.name(),
                        .format = spelling.format,
                        .missingCodes = spelling.missingCodes,
                        .label = spelling.label,
                        .unit = join(spelling.units, " ")};
    // A table that was made in memory has types, and no formats.
    if (schema.type() != column.type())
        schema.format = {column.type() == ColumnType::Date ? CellFormat::DayFirst : CellFormat::DecimalPoint};
    const std::string declared = settings.entry(kMissingCodes, column.name());
    if (column.holdsValues() && !namedLikeId(column.name())) {
        guessStates(column, schema);
        if (declared.empty()) std::ranges::copy(CodeFinder(column).codes(), std::back_inserter(schema.missingCodes));
    }
    declareCodes(declared, schema);
    if (spelling.ambiguity.empty()) schema.noAndYes = guessNoAndYes(column);
    return schema;
}

/// The questions of a survey share their codes, so one that is plain in several is a code in the others too.
void shareCodes(Schema& schema, const Table& table, const Settings& settings) {
    std::map<double, int> uses;
    for (const ColumnSchema& column : schema.columns) {
        for (const double code : column.missingCodes)
            uses[code] += toInt(column.type() == ColumnType::Number && code < -1);
    }
    std::erase_if(uses, [](const auto& entry) { return entry.second < 2; });
    for (std::size_t c = 0; c < schema.columns.size() && !uses.empty(); ++c) {
        const Column& column = table.columns()[c];
        if (column.type() != ColumnType::Number || !column.holdsValues() ||
            !settings.entry(kMissingCodes, column.name()).empty())
            continue;
        const bool onlyCodesBelowZero =
            std::ranges::none_of(column.numbers(), [&](double v) { return v < 0 && !uses.contains(v); });
        for (const auto& [code, count] : uses) {
            auto& own = schema.columns[c].missingCodes;
            if (onlyCodesBelowZero && std::ranges::count(own, code) == 0) own.push_back(code);
        }
    }
}

}  // namespace

Schema guessReading(const Table& table, const Settings& settings, const RunContext& context) {
    Schema schema{parallelMap(std::ssize(table.columns()), context,
                              [&](Index c) { return readingOf(table.columns()[c], settings); })};
    shareCodes(schema, table, settings);
    return schema;
}

Notices readingNotices(const Table& asRead, const Schema& schema, const Names& columns) {
    Notices notices;
    for (const std::string& name : columns) {
        const ColumnSchema* own = schema.find(name);
        const Column* column = asRead.find(name);
        if (!own || !column || own->identifies || !column->holdsValues()) continue;
        const bool date = own->type() == ColumnType::Date;
        Names codes;
        Index count = 0;
        for (const double code : own->missingCodes) {
            const Index cells =
                std::ranges::count_if(column->numbers(), [&](double v) { return (date ? std::floor(v) : v) == code; });
            if (cells > 0) codes.push_back(date ? isoDate(code) : fmt::format("{}", code));
            count += cells;
        }
        const std::string key = kMissingCodes.key + "." + own->name;
        if (count > 0) {
            notices.push_back({Notice::Level::Info,
                               Notice::Topic::Prepare,
                               phrase("In \"{}\", {} is taken for a code that means missing: {} cells.", own->name,
                                      join(codes), grouped(toReal(count))),
                               "missing-codes",
                               {{phrase("Keep it as a value"), key, "none"}}});
        }
        for (const State& state : own->states) {
            notices.push_back({Notice::Level::Info,
                               Notice::Topic::Prepare,
                               phrase(R"(In "{}", "{}" is a state of its own, and has the column "{}".)", own->name,
                                      state.word, own->flagOf(state)),
                               "state",
                               {{phrase("Take it for missing"), key, state.word}}});
        }
    }
    return notices;
}

}  // namespace tessera
