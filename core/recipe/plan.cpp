#include "core/recipe/plan.h"

#include <algorithm>
#include <utility>

#include "core/base/labels.h"
#include "core/base/parallel.h"
#include "core/ensemble/member_rows.h"
#include "core/recipe/customer_steps.h"
#include "core/recipe/goal.h"
#include "core/recipe/order_steps.h"
#include "core/recipe/recipe.h"
#include "core/recipe/sources.h"
#include "core/schema/conform.h"
#include "core/schema/guess.h"
#include "core/schema/relations.h"

namespace tessera {
namespace {

/// Order lines are added up, unless the recipe says what to do with the rows as they are.
const Preset& presetFor(const Table& table, const Settings& recipe) {
    const Preset& asked = preset(recipe.text(presetParam()));
    const bool namesOwnColumns =
        !recipe.names(kInputs).empty() && aboutColumnsOf(table, recipe).names(kInputs) == recipe.names(kInputs);
    if (asked.forOrderLines.empty() || namesOwnColumns || recipe.text(kDuplicates) != kDuplicates.fallback ||
        asked.suits({table, recipe}))
        return asked;
    const bool namesOrderFields = recipe.isSet(kOrderDate) && recipe.isSet(kOrderAmount) && !asked.findsGoal;
    return namesOrderFields || holdsOrderLines(table, recipe.text(kId)) ? preset(asked.forOrderLines) : asked;
}

/// A column of order lines lives on in each customer's shares of spend by its levels.
void applyRoleToShares(Plan& plan, const std::string& column, const std::string& role, const Table& customers) {
    for (const std::string& name : customers.names()) {
        if (!name.starts_with(column + ": ") || role == "describe") continue;
        std::erase(plan.described, name);
        if (role == "input") plan.stages.back().inputs.push_back(name);
    }
}

/// The user's own choice of columns, on top of the preset's.
void applyColumns(Plan& plan, const Table& customers, const Schema& schema, const Settings& recipe) {
    StagePlan& stage = plan.stages.back();
    Names& inputs = stage.inputs;
    if (const Names asked = recipe.names(kInputs); !asked.empty()) {
        for (const std::string& name : std::exchange(inputs, customers.select(asked).names()))
            plan.described.push_back(name);
        stage.anyOrder = false;
    }
    for (const auto& [column, role] : recipe.map(kRoles)) {
        // A column of rows that were added up is gone.
        if (!customers.find(column) && schema.find(column)) {
            applyRoleToShares(plan, schema.find(column)->name, role, customers);
            continue;
        }
        const std::string name = customers.at(column).name();
        const bool input = role == "input" || role == "value";
        if (!input) std::erase(inputs, name);
        if (input && std::ranges::count(inputs, name) == 0) inputs.push_back(name);
        std::erase(plan.described, name);
        if (role == "describe") plan.described.push_back(name);
    }
    for (const Param* perColumn : {&kKinds, &kHandWeights, &kTransforms, &kMissingCodes, &kPersonal}) {
        for (const auto& entry : recipe.map(*perColumn)) {
            if (!schema.find(entry.first)) customers.at(entry.first);
        }
    }
    // A state goes wherever its column goes.
    for (const ColumnSchema& column : schema.columns) {
        for (const State& state : column.states) {
            if (recipe.entry(kRoles, column.flagOf(state)).empty() &&
                std::ranges::count(recipe.names(kInputs), column.flagOf(state)) == 0) {
                std::erase(inputs, column.flagOf(state));
                std::erase(plan.described, column.flagOf(state));
            }
        }
    }
    inputs = asInputs(inputs, customers, schema);
    plan.described = asInputs(plan.described, customers, schema);
    if (inputs.empty()) {
        throw InputError(phrase("No column can be segmented on: each is an id, constant, empty or free text."),
                         "no-inputs", {{phrase("Choose the columns"), kInputs.key}});
    }
}

/// Gives the columns that the second table brought their roles.
void describeByJoined(Plan& plan, Fitting& fitting, const Settings& recipe) {
    Schema& schema = fitting.preparation.schema;
    for (const ColumnSchema& column : guessRoles(fitting.table(), schema, recipe, fitting.given().context).columns) {
        if (!fitting.preparation.find<Join>()->columns.contains(column.name)) continue;
        *schema.find(column.name) = column;
        if (column.role != Role::Id && column.role != Role::Ignore) plan.described.push_back(column.name);
    }
}

std::string readingOf(const Preparation& preparation) {
    const auto* searches = preparation.find<Aggregate>();
    const std::string who = searches                 ? phrase("Each {} is one search", preparation.id)
                            : preparation.id.empty() ? phrase("Each row is a customer, known by its number")
                                                     : phrase("Each row is a customer, known by {}", preparation.id);
    return preparation.value.empty() ? phrase("{}; no column measures value.", who)
                                     : phrase("{}, and the value is {}.", who, formulaInWords(preparation.value));
}

/// What a study does to its own customers, and scoring has no need of.
void readyForStudy(Prepared& prepared, const RunContext& context) {
    Customers& customers = prepared.customers;
    const Preparation& preparation = prepared.preparation;
    std::vector<Column> columns = customers.table.columns();
    parallelFor(std::ssize(columns), context, [&](Index c) {
        if (columns[c].name() != preparation.id) columns[c] = columns[c].inOneSpelling();
    });
    customers.table = Table(std::move(columns));
    customers.outcomes = parallelMap(std::ssize(preparation.outcomes), context, [&](Index i) {
        return evaluate(parseFormula(preparation.outcomes[i].formula), customers.table);
    });
    if (preparation.id.empty() || preparation.find<Aggregate>()) return;
    Labels people = groupsOf({customers.ids});
    if (clusterCount(people) + customers.ids.missingCount() < std::ssize(people)) customers.people = std::move(people);
}

}  // namespace

Plan emptyPlan(const Preset& chosen, const Settings& recipe) {
    Plan plan{chosen.key, chosen.stages()};
    for (StagePlan& earlier : plan.stages) earlier.takesGoal = &earlier == &plan.stages.back();
    StagePlan& stage = plan.stages.back();
    stage.encoding = withOverrides(stage.encoding, recipe);
    if (const std::string strategy = recipe.text(strategyParam()); strategy != "preset") stage.strategy = strategy;
    // A single map has no pool to lay out.
    if (stage.strategy == "som" && recipe.isSet(kPoolMembers)) stage.strategy = StagePlan().strategy;
    if (recipe.isSet(kSegmentCount)) stage.k = recipe.integer(kSegmentCount);
    if (const int most = recipe.integer(kMostSegments); most > 0) {
        const int fewest = std::max(2, recipe.integer(kSegmentCount));
        if (most < fewest)
            throw InputError(phrase("No number of segments is at least {} and at most {}.", fewest, most),
                             "bad-setting", {{phrase("Drop the range"), kMostSegments.key, "0"}});
        stage.k = most == fewest ? most : 0;
        stage.range = {fewest, most};
    }
    if (stage.k == 1)
        throw InputError(phrase("One segment is no segmentation. Ask for at least 2."), "bad-setting",
                         {{phrase("Let Tessera choose"), kSegmentCount.key, "0"}});
    return plan;
}

EncodingOptions withOverrides(EncodingOptions encoding, const Settings& recipe) {
    if (const std::string caps = recipe.text(kCaps); caps != "preset")
        encoding.capShare = plainNumber(caps).value_or(0) / 100;
    if (const std::string logs = recipe.text(kLogarithms); logs != "preset") encoding.logarithms = logs == "skewed";
    if (const std::string weights = recipe.text(kWeighting); weights != "preset")
        encoding.entropyWeights = weights == "entropy";
    encoding.scaling = static_cast<EncodingOptions::Scaling>(placeOfChoice(kScaling, recipe.text(kScaling)));
    return encoding;
}

void refusePersonal(const std::string& name, const Schema& schema) {
    if (const ColumnSchema* column = schema.find(name); !column || !column->personal) return;
    throw InputError(
        phrase("The column \"{}\" names or reaches people, so it cannot go into segments, reports or queries.", name),
        "personal-column",
        {{phrase("Leave it out"), kRoles.key + "." + name, "ignore"},
         {phrase("It is not personal"), kPersonal.key + "." + name, "no"}});
}

Names asInputs(const Names& columns, const Table& customers, const Schema& schema) {
    Names names;
    const auto add = [&](const std::string& name) {
        if (customers.find(name) && std::ranges::count(names, name) == 0) names.push_back(name);
    };
    for (const std::string& name : columns) {
        refusePersonal(name, schema);
        add(name);
        const ColumnSchema* column = schema.find(name);
        for (const State& state : column ? column->states : std::vector<State>()) add(column->flagOf(state));
    }
    return names;
}

Schema plannedSchema(const Prepared& prepared, const Settings& recipe, const RunContext& context) {
    const Preparation& preparation = prepared.preparation;
    const NameMap& labels = prepared.plan.labels;
    const Names values = preparation.value.empty() ? Names() : parseFormula(preparation.value).columns();
    const auto read = preparation.columnsRead({});
    Schema schema = guessRoles(prepared.customers.table, preparation.schema, recipe, context);
    for (ColumnSchema& column : schema.columns) {
        const auto isAmong = [&](const Names& names) { return std::ranges::count(names, column.name) > 0; };
        const Role guessed = column.role;
        column.role = column.name == preparation.id    ? Role::Id
                      : isAmong(preparation.inputs)    ? (isAmong(values) ? Role::Value : Role::Input)
                      : isAmong(preparation.described) ? Role::Describe
                                                       : Role::Ignore;
        if (labels.contains(column.name) || column.role != guessed)
            column.reason = labels.contains(column.name) ? labels.at(column.name) : "";
        if (labels.contains(column.name)) column.label = labels.at(column.name);
        if (column.role == Role::Ignore && std::ranges::count(read, column.name, &ColumnSchema::name) > 0)
            column.reason = phrase("Goes into a formula.");
        if (isAmong(preparation.setAside))
            column.reason = column.name == preparation.outcomes[0].source ? phrase("It is the goal.")
                                                                          : phrase("It would give the goal away.");
    }
    // By what the preset made, and not by role, so that a row stays where it is when its role is changed.
    std::ranges::stable_partition(
        schema.columns, [&](const ColumnSchema& column) { return column.derived && labels.contains(column.name); });
    return schema;
}

Prepared prepareStudy(const Table& file, const Settings& recipe, const RunContext& context) {
    context.report(phrase("Preparing the customers"));
    if (file.rowCount() == 0) throw InputError(phrase("The file has column names but no rows."), "too-few-rows");
    const Circumstances given{recipe, asOfDay(recipe), readSecondTable(recipe, {}, context), context};
    const bool joins = !given.second.columns().empty();
    Fitting fitting(file, guessReading(file, recipe, context), given);
    Preparation& preparation = fitting.preparation;
    const Preset& chosen = presetFor(fitting.table(), recipe);
    const auto guessAllRoles = [&] {
        // Order lines are many, and their columns' roles decide nothing.
        constexpr Index kLinesLookedAt = 20'000;
        preparation.schema = guessRoles(chosen.addsUpOrders ? headOf(fitting.table(), kLinesLookedAt) : fitting.table(),
                                        preparation.schema, recipe, context);
    };
    if (joins && !chosen.addsUpOrders) {
        guessAllRoles();
        joinSecondTable(fitting,
                        join(applyRoles(preparation.schema, fitting.table(), aboutColumnsOf(fitting.table(), recipe))
                                 .with({Role::Id})),
                        recipe);
    }
    const Settings ofLines = chosen.addsUpOrders ? withFormulasOf(fitting.table(), recipe) : recipe;
    addFormulasAndFilters(fitting, ofLines, !chosen.addsUpOrders);
    guessAllRoles();
    if (!chosen.addsUpOrders) settleCustomers(fitting, recipe);

    Plan plan = emptyPlan(chosen, recipe);
    chosen.plan(plan, fitting, {fitting.table(), recipe});
    if (joins && chosen.addsUpOrders) {
        joinSecondTable(fitting, preparation.id, recipe);
        describeByJoined(plan, fitting, recipe);
    }
    if (chosen.addsUpOrders)
        std::ranges::copy(addFormulasBeyond(ofLines, fitting, recipe), std::back_inserter(plan.described));
    applyColumns(plan, fitting.table(), preparation.schema, recipe);
    for (const ColumnSchema& column : preparation.schema.columns) {
        if (!column.label.empty()) plan.labels.try_emplace(column.name, column.label);
    }
    settleGoal(plan, fitting, recipe);
    for (const StagePlan& stage : plan.stages) std::ranges::copy(stage.inputs, std::back_inserter(preparation.inputs));
    preparation.described = plan.described;
    preparation.needsEveryInput = recipe.text(kMissingValues) == "exclude";
    if (preparation.reading.empty()) preparation.reading = readingOf(preparation);

    Prepared prepared{std::move(plan), preparation, fitting.finish()};
    readyForStudy(prepared, context);
    Names used;
    for (const ColumnSchema* column : preparation.columnsRead(preparation.described)) used.push_back(column->name);
    Notices& notices = prepared.plan.notices;
    for (const Notices& more : {fitting.notices(), readingNotices(file, preparation.schema, used)})
        notices.insert(notices.begin(), more.begin(), more.end());
    std::ranges::copy(filledValueNotices(prepared.customers.table, preparation.inputs,
                                         prepared.customers.exclusions.kept(), preparation.schema, recipe),
                      std::back_inserter(notices));
    return prepared;
}

Prepared prepareAgain(const Table& file, const Settings& recipe, const PastFit& past, const RunContext& context) {
    context.report(phrase("Preparing the customers"));
    const Preparation& preparation = past.preparation;
    const Circumstances given{acceptingAll(recipe), past.asOf, readSecondTable(recipe, {}, context), context};
    if (const Join* join = preparation.find<Join>();
        join && join->fingerprint != 0 && join->fingerprint != fingerprintOf(given.second, context))
        throw InputError(phrase("The second table has changed since the segments were found. Run the study again."),
                         "data-changed");
    Notices saidBefore;
    Prepared prepared{emptyPlan(preset(past.preset), recipe), preparation,
                      replay(preparation, {}, file, given, saidBefore)};
    readyForStudy(prepared, context);
    auto& stages = prepared.plan.stages;
    const auto rest = preparation.inputs.begin() +
                      static_cast<Index>(stages.size() > 1 ? std::min(past.firstInputs, preparation.inputs.size()) : 0);
    stages.front().inputs = {preparation.inputs.begin(), rest};
    stages.back().inputs = {rest, preparation.inputs.end()};
    prepared.plan.described = preparation.described;
    return prepared;
}

}  // namespace tessera
