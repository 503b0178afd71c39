#include "core/recipe/goal.h"

#include <ranges>

#include "core/explain/goal_ties.h"
#include "core/explain/profile.h"
#include "core/formula/formula.h"
#include "core/prepare/sampling.h"
#include "core/recipe/order_features.h"
#include "core/recipe/plan.h"
#include "core/recipe/recipe.h"
#include "core/schema/guess.h"

namespace tessera {
namespace {

constexpr Index kRowsForTies = 20'000;
/// A share of the goal's variance.
constexpr double kWorthAdmitting = 0.01;
/// Beside the goal. Each takes a table in the report.
constexpr int kMostOtherOutcomes = 8;

bool holdsName(const Names& names, const std::string& name) {
    return std::ranges::count(names, lowerCase(name), lowerCase) > 0;
}

Names columnsOfFormula(const std::string& formula, const Table& table) {
    Names names;
    for (const std::string& name : parseFormula(formula).columns()) {
        if (const Column* column = table.find(name)) names.push_back(column->name());
    }
    return names;
}

/// The goal's columns, with those that they are made from, and then all that is made from any of them.
Names columnsTiedTo(const Outcome& goal, const Preparation& preparation, const Table& table) {
    Names tied = table.select(parseFormula(goal.formula).columns()).names();
    const auto tie = [&](const std::string& name) {
        if (!holdsName(tied, name)) tied.push_back(name);
    };
    for (const Step& step : preparation.steps | std::views::reverse) {
        if (const auto* derive = std::get_if<Derive>(&step); derive != nullptr && holdsName(tied, derive->name))
            std::ranges::for_each(columnsOfFormula(derive->formula, table), tie);
    }
    for (const ColumnSchema& column : preparation.schema.columns) {
        for (const State& state : holdsName(tied, column.name) ? column.states : std::vector<State>())
            tie(column.flagOf(state));
    }
    for (const Step& step : preparation.steps) {
        const auto* derive = std::get_if<Derive>(&step);
        if (derive != nullptr && std::ranges::any_of(columnsOfFormula(derive->formula, table),
                                                     [&](const std::string& name) { return holdsName(tied, name); }))
            tie(derive->name);
    }
    return tied;
}

Outcomes outcomesNamed(const std::string& source, const Plan& plan, const Table& kept) {
    const Column* column = kept.find(source);
    return column ? outcomesOf(column->name(), labelOf(column->name(), plan.labels), kept)
                  : outcomesOf(source, formulaInWords(source), kept);
}

std::vector<GoalTie> tiesOf(const Plan& plan, const Preparation& preparation, const Table& kept, const Settings& recipe,
                            const RunContext& context) {
    Names suspects = plan.stages.back().inputs;
    std::ranges::copy(plan.described, std::back_inserter(suspects));
    std::erase_if(suspects, [&](const std::string& name) {
        return holdsName(preparation.setAside, name) || holdsName(recipe.names(kGoalKnown), name);
    });
    std::ranges::sort(suspects);
    Names read = suspects;
    std::ranges::copy(parseFormula(preparation.outcomes[0].formula).columns(), std::back_inserter(read));
    const Table table = kept.select(read);
    return tiesToGoal(table.rows(shuffledSample(table, kRowsForTies, 0, context)), suspects, plan.labels,
                      preparation.outcomes, context);
}

/// A column with too many categories to group by is worth its place where it tells the goal, as a country may.
void admitTellingCategories(Plan& plan, const std::vector<GoalTie>& ties, const Table& kept, const Settings& recipe) {
    if (!preset(plan.preset).findsGoal || !recipe.names(kInputs).empty()) return;
    for (const GoalTie& tie : ties) {
        const Column& column = kept.at(tie.column);
        if (tie.givesAway || tie.explained < kWorthAdmitting || !holdsName(plan.described, tie.column) ||
            !recipe.entry(kRoles, tie.column).empty() || column.type() != ColumnType::Text ||
            !hasTooManyCategories(column))
            continue;
        std::erase(plan.described, tie.column);
        plan.stages.back().inputs.push_back(tie.column);
        plan.notices.push_back(
            {Notice::Level::Info,
             Notice::Topic::Prepare,
             phrase("{} has many categories, but it tells the goal, so its commonest ones are inputs.", tie.column),
             "goal-input",
             {{phrase("Only describe by it"), kRoles.key + "." + tie.column, "describe"}}});
    }
}

/// What was an input still describes the segments.
void setAsideInputs(Plan& plan, const Names& aside, const std::string& goal) {
    const Remedies otherGoal{{phrase("Choose another goal"), kGoal.key}, {phrase("Use no goal"), kGoal.key, kNoGoal}};
    for (StagePlan& stage : plan.stages) {
        for (const std::string& name : aside) {
            if (std::erase(stage.inputs, name) == 0) continue;
            if (&stage != &plan.stages.back())
                throw InputError(phrase("This kind of study needs {}, which would give the goal {} away.",
                                        labelOf(name, plan.labels), goal),
                                 "bad-goal", otherGoal);
            if (!holdsName(plan.described, name)) plan.described.push_back(name);
        }
        if (stage.inputs.empty())
            throw InputError(
                phrase("Every input is part of the goal {} or gives it away, so none is left to segment on.", goal),
                "bad-goal", otherGoal);
    }
}

void pursue(const std::string& source, Plan& plan, Fitting& fitting, const Table& kept, const Settings& recipe) {
    Preparation& preparation = fitting.preparation;
    if (kept.find(source)) refusePersonal(source, preparation.schema);
    preparation.outcomes = outcomesNamed(source, plan, kept);
    preparation.goalParts = countOf(preparation.outcomes);
    Outcome& lead = preparation.outcomes[0];
    if (recipe.isSet(kGoalAim)) lead.aim = static_cast<Outcome::Aim>(placeOfChoice(kGoalAim, recipe.text(kGoalAim)));

    preparation.setAside = columnsTiedTo(lead, preparation, kept);
    if (const auto* period = preparation.find<Period>(); period != nullptr && period->heldBack > 0) {
        plan.notices.push_back({Notice::Level::Warning, Notice::Topic::Prepare,
                                phrase("To know what they spent next, customers are taken as they stood on {}. Score "
                                       "this file to place them as they stand today.",
                                       isoDate(fitting.coverage().asOf)),
                                "held-back"});
        // Nothing that was known by then can have been recorded after it.
        return;
    }
    setAsideInputs(plan, preparation.setAside, source);
    const auto ties = tiesOf(plan, preparation, kept, recipe, fitting.given().context);
    admitTellingCategories(plan, ties, kept, recipe);
    Names giveaways;
    for (const GoalTie& tie : ties) {
        if (tie.givesAway) giveaways.push_back(tie.column);
    }
    if (giveaways.empty()) return;

    const Names& inputs = plan.stages.back().inputs;
    Names known = recipe.names(kGoalKnown);
    std::ranges::copy_if(giveaways, std::back_inserter(known),
                         [&](const std::string& name) { return holdsName(inputs, name); });
    const bool wereInputs = known != recipe.names(kGoalKnown);
    plan.notices.push_back(
        {wereInputs ? Notice::Level::Warning : Notice::Level::Info, Notice::Topic::Prepare,
         phrase("Set aside, since they give {} away and were probably recorded after it: {}.",
                uncapitalised(lead.label), join(giveaways)),
         "goal-giveaway",
         wereInputs ? Remedies{{phrase("They are known beforehand"), kGoalKnown.key, join(known, ",")}} : Remedies()});
    setAsideInputs(plan, giveaways, source);
    std::ranges::copy(giveaways, std::back_inserter(preparation.setAside));
}

}  // namespace

void settleGoal(Plan& plan, Fitting& fitting, const Settings& recipe) {
    Preparation& preparation = fitting.preparation;
    const bool takesOne = !recipe.isSet(kGoal) && preset(plan.preset).findsGoal;
    std::string source = lowerCase(recipe.text(kGoal)) == kNoGoal ? "" : recipe.text(kGoal);
    if (source.empty() && outcomeColumns(fitting.table(), plan.described).empty()) return;

    const Rows rows = fitting.exclusions().kept();
    const Table kept = std::ssize(rows) == fitting.table().rowCount() ? fitting.table() : fitting.table().rows(rows);
    const Names found = outcomeColumns(kept, plan.described);
    if (takesOne) source = clearOutcome(kept, found);
    if (takesOne && !source.empty()) {
        plan.notices.push_back(
            {Notice::Level::Info,
             Notice::Topic::Prepare,
             phrase("{} looks like an outcome, so it is the goal: the segments are made to differ in it.", source),
             "goal-found",
             {{phrase("Use no goal"), kGoal.key, kNoGoal}}});
    }
    if (!source.empty()) pursue(source, plan, fitting, kept, recipe);

    for (const std::string& name : found) {
        if (countOf(preparation.outcomes) < preparation.goalParts + kMostOtherOutcomes &&
            !holdsName(preparation.setAside, name))
            preparation.outcomes.push_back(outcomesNamed(name, plan, kept)[0]);
    }
}

GoalOffer goalsOnOffer(const Table& file, const Settings& recipe, const RunContext& context) {
    try {
        const Prepared prepared = prepareStudy(file, Settings(recipe).set(kGoal, kNoGoal), context);
        const Table& table = prepared.customers.table;
        GoalOffer offer{.outcomes = outcomeColumns(table, prepared.plan.described), .labels = prepared.plan.labels};
        if (prepared.preparation.find<Period>() != nullptr && !table.find(kNextSpendColumn)) {
            offer.others.push_back(kNextSpendColumn);
            offer.labels[kNextSpendColumn] = phrase("What they spend next");
        }
        if (preset(prepared.plan.preset).findsGoal) offer.taken = clearOutcome(table, offer.outcomes);
        for (const Names& names : {prepared.plan.stages.back().inputs, prepared.plan.described}) {
            std::ranges::copy_if(names, std::back_inserter(offer.others), [&](const std::string& name) {
                return !holdsName(offer.outcomes, name) && table.at(name).type() != ColumnType::Date;
            });
        }
        return offer;
    } catch (const InputError&) {
        return {.others = file.names()};
    }
}

}  // namespace tessera
