#include "core/schema/outcomes.h"

#include "core/base/error.h"
#include "core/base/labels.h"
#include "core/base/statistics.h"
#include "core/formula/formula.h"
#include "core/schema/column_summary.h"
#include "core/table/vocabulary.h"

namespace tessera {
namespace {

/// Each is a coordinate of the search. Rarer levels count as none of these.
constexpr int kMostGoalLevels = 8;
constexpr int kMostStatusLevels = 6;

bool namesAnEvent(const Words& words) {
    return words.hasAny({Term::Outcome, Term::Loss, Term::Ending, Term::Reversed}) && !words.has(Term::Negation);
}

Outcome::Aim aimOf(const std::string& label) {
    const Words words(label);
    const bool loss = words.hasAny({Term::Loss, Term::Reversed, Term::Cost});
    if (!loss &&
        !words.hasAny({Term::Outcome, Term::Ending, Term::Revenue, Term::Amount, Term::Purchases, Term::Choice}))
        return Outcome::Aim::Unknown;
    return loss != words.has(Term::Negation) ? Outcome::Aim::Lower : Outcome::Aim::Raise;
}

InputError unfitGoal(const std::string& text) {
    return InputError(text, "bad-goal",
                      {{phrase("Choose another goal"), "goal"}, {phrase("Use no goal"), "goal", "none"}});
}

std::string unlessMissing(const std::string& column, const std::string& formula) {
    return fmt::format("if(missing({}), null, {})", quotedColumn(column), formula);
}

Outcomes outcomesOfText(const Column& column, Outcome outcome) {
    const Column texts = column.inOneSpelling();
    auto levels = commonLevels(texts.categories(), kMostGoalLevels);
    Index covered = 0;
    for (const LevelCount& level : levels) covered += level.count;
    if (2 * covered < column.size() - column.missingCount()) {
        throw unfitGoal(
            phrase("\"{}\" has too many different values to be a goal: the {} commonest cover less than "
                   "half of the customers.",
                   column.name(), kMostGoalLevels));
    }
    // A tick box, whose blanks mean no.
    if (levels.size() == 1 && column.missingCount() > 0 && !Words(levels[0].level).spell(Term::No)) {
        outcome.formula = fmt::format("not missing({})", quotedColumn(column.name()));
        return {outcome};
    }
    const bool twoWay = levels.size() <= 2;
    // Of two levels that say nothing, the rarer is the event.
    if (twoWay) std::ranges::reverse(levels);
    std::ranges::stable_sort(levels, std::greater(), [](const LevelCount& level) {
        const Words words(level.level);
        return std::tuple(words.spell(Term::Yes), namesAnEvent(words), !words.spell(Term::No));
    });

    Outcomes outcomes;
    for (const LevelCount& level : levels | std::views::take(twoWay ? 1 : kMostGoalLevels)) {
        Outcome& own = outcomes.emplace_back(outcome);
        own.formula = unlessMissing(column.name(), isAmong(column.name(), {level.level}));
        if (!twoWay) own.level = level.level;
        if (twoWay && Words(level.level).spell(Term::Yes)) continue;
        own.label = namesAnEvent(Words(level.level)) ? capitalised(level.level) : own.label + ": " + level.level;
        own.aim = aimOf(level.level);
    }
    return outcomes;
}

/// A comparison with text is false for a blank. For an outcome a blank is unknown, unless the formula looks for it.
std::string unknownWhereBlank(std::string formula, const Table& table) {
    if (lowerCase(formula).find("missing") != std::string::npos || formula.find("''") != std::string::npos)
        return formula;
    for (const std::string& name : parseFormula(formula).columns()) {
        if (table.at(name).type() == ColumnType::Text) formula = unlessMissing(name, formula);
    }
    return formula;
}

/// Zero for a column that records no event.
int clarityOf(const Column& column) {
    enum Clarity : std::uint8_t { None, Bare, Numbered, Named, NothingElse };
    const Words name(column.name());
    if (name.hasAny({Term::Prediction, Term::Score}) || column.type() == ColumnType::Date ||
        !column.spelling().ambiguity.empty())
        return None;
    const bool named = name.has(Term::Outcome);
    if (!named && (name.has(Term::Segmentation) || lowerCase(column.name()) == "class")) return None;

    const ColumnSummary summary = summariseColumn(column);
    if (summary.distinct < 2 || summary.distinct > kMostStatusLevels) return None;
    const bool isText = column.type() == ColumnType::Text;
    const auto anyLevel = [&](const auto& holds) {
        return isText && std::ranges::any_of(column.categories().levels,
                                             [&](const std::string& level) { return holds(Words(level)); });
    };
    const bool yesOrNo =
        summary.distinct == 2 && (isText ? anyLevel([](const Words& words) { return words.spell(Term::Yes); })
                                         : summary.min == 0 && summary.max == 1);
    if (!yesOrNo) return anyLevel(namesAnEvent) ? Named : None;
    if (!named) return lowerCase(column.name()) == "y" ? Bare : None;
    // One of a series, such as the answers to earlier campaigns.
    if (column.name().find_first_of("0123456789") != std::string::npos) return Numbered;
    return name.areAll({Term::Outcome}) ? NothingElse : Named;
}

}  // namespace

Outcomes outcomesOf(const std::string& source, const std::string& label, const Table& table) {
    Outcome outcome{.source = source, .label = label, .aim = aimOf(label)};
    // It must read as a noun in a sentence.
    if (label.size() == 1) outcome.label = phrase("Outcome {}", label);
    if (label.size() > 1 && label.ends_with('?')) outcome.label.pop_back();
    const Column* column = table.find(source);
    if (column != nullptr && column->type() == ColumnType::Date) {
        const std::string hasOne = fmt::format("not missing({})", quotedColumn(column->name()));
        throw InputError(phrase("\"{}\" holds dates, and a goal is a yes or no, a category or an amount.", source),
                         "bad-goal", {{phrase("Use whether there is a date"), "goal", hasOne}});
    }
    const bool isCategory = column != nullptr && column->type() == ColumnType::Text;
    outcome.formula = column ? quotedColumn(column->name()) : unknownWhereBlank(source, table);
    Outcomes outcomes = isCategory ? outcomesOfText(*column, outcome) : Outcomes{outcome};

    const auto values = outcomes.empty() ? std::vector<double>() : evaluate(parseFormula(outcomes[0].formula), table);
    const Moments moments = momentsOf(values);
    if (moments.count == 0 || moments.min == moments.max)
        throw unfitGoal(phrase(
            "The goal \"{}\" is blank or the same for every customer, so segments cannot differ in it.", source));
    outcomes[0].isRate =
        std::ranges::all_of(values, [](double value) { return value == 0 || value == 1 || std::isnan(value); });
    if (column == nullptr && !outcomes[0].isRate) outcomes[0].aim = Outcome::Aim::Unknown;
    return outcomes;
}

Names outcomeColumns(const Table& table, const Names& candidates) {
    std::vector<std::pair<int, std::string>> ranked;
    for (const std::string& name : candidates) {
        if (const int clarity = clarityOf(table.at(name)); clarity > 0) ranked.emplace_back(-clarity, name);
    }
    std::ranges::sort(ranked);
    Names names;
    std::ranges::copy(ranked | std::views::values, std::back_inserter(names));
    return names;
}

std::string clearOutcome(const Table& table, const Names& candidates) {
    const Names found = outcomeColumns(table, candidates);
    if (found.empty()) return {};
    const auto values = [&](const std::string& name) {
        return evaluate(parseFormula(outcomesOf(name, name, table)[0].formula), table);
    };
    // The same outcome, once in words and once in digits, is no rival.
    const auto rivals = [&](const std::string& name) {
        return clarityOf(table.at(name)) == clarityOf(table.at(found[0])) && values(name) != values(found[0]);
    };
    return std::ranges::any_of(found | std::views::drop(1), rivals) ? "" : found[0];
}

}  // namespace tessera
