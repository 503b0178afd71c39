#include "core/recipe/plan.h"

#include "core/base/parallel.h"
#include "core/base/statistics.h"
#include "core/import/database.h"
#include "core/import/import.h"
#include "core/prepare/formula.h"
#include "core/recipe/recipe.h"

namespace tessera {
namespace {

void applyOverrides(StagePlan& stage, const Settings& recipe) {
    EncodingOptions& encoding = stage.encoding;
    if (const std::string caps = recipe.text(kCaps); caps != "preset")
        encoding.capShare = plainNumber(caps).value_or(0) / 100;
    if (const std::string logs = recipe.text(kLogarithms); logs != "preset") encoding.logarithms = logs == "skewed";
    if (const std::string weights = recipe.text(kWeighting); weights != "preset")
        encoding.entropyWeights = weights == "entropy";
    encoding.scaling = static_cast<EncodingOptions::Scaling>(placeOfChoice(kScaling, recipe.text(kScaling)));
    if (const std::string strategy = recipe.text(strategyParam()); strategy != "preset") stage.strategy = strategy;
    stage.k = recipe.integer(kSegmentCount);
    if (stage.k == 1) throw InputError(phrase("One segment is no segmentation. Ask for at least 2, or leave k out."));
}

/// Columns that only come into being with the preset's features, or with the customers of order lines, have no role.
Settings aboutColumnsOf(const Table& table, Settings recipe) {
    Names inputs = recipe.names(kInputs);
    std::erase_if(inputs, [&](const std::string& name) { return !table.find(name); });
    NameMap roles = recipe.map(kRoles);
    std::erase_if(roles, [&](const auto& entry) { return !table.find(entry.first); });
    return recipe.set(kInputs, inputs).set(kRoles, roles);
}

/// The user's own choice of columns, on top of the preset's.
void applyColumns(Plan& plan, const Table& customers, const Settings& recipe) {
    Names& inputs = plan.stages.back().inputs;
    if (const Names asked = recipe.names(kInputs); !asked.empty()) {
        for (const std::string& name : std::exchange(inputs, {})) plan.described.push_back(name);
        for (const std::string& name : asked) {
            std::erase(inputs, customers.at(name).name());
            inputs.push_back(customers.at(name).name());
        }
    }
    for (const auto& [column, role] : recipe.map(kRoles)) {
        if (plan.preparation.orders && !customers.find(column)) continue;
        const std::string name = customers.at(column).name();
        const bool input = role == "input" || role == "value";
        if (!input) std::erase(inputs, name);
        if (input && std::ranges::count(inputs, name) == 0) inputs.push_back(name);
        std::erase(plan.described, name);
        if (role == "describe") plan.described.push_back(name);
    }
    for (const Param* perColumn : {&kKinds, &kHandWeights, &kTransforms}) {
        for (const auto& entry : recipe.map(*perColumn)) customers.at(entry.first);
    }
    if (inputs.empty()) {
        throw InputError(
            phrase("No column can be segmented on: each is an id, constant, empty or free text. Name the columns with "
                   "--columns."));
    }
}

Index repeatedIds(const Column& column) {
    // Sorting numbers is far quicker than spelling each of them out.
    if (column.type() == ColumnType::Number && column.spelling().digitsOnly) {
        auto sorted = sortedValues(column.numbers());
        return std::ssize(std::ranges::unique(sorted));
    }
    const Column ids = column.asIds();
    return ids.size() - ids.missingCount() - std::ssize(ids.categories().levels);
}

/// The recipe's `formulas`, whose lines read NAME = FORMULA.
std::vector<Derived> formulasOf(const Settings& recipe) {
    std::vector<Derived> formulas;
    for (const std::string& line : recipe.names(kFormulas)) {
        const std::size_t equals = line.find('=');
        if (equals == std::string::npos || equals == 0)
            throw InputError(phrase("Write the formula column \"{}\" as NAME = FORMULA.", shortened(line, 60)));
        formulas.push_back({std::string(trimmed(std::string_view(line).substr(0, equals))), line.substr(equals + 1)});
    }
    return formulas;
}

}  // namespace

std::vector<ColumnRole> plannedRoles(const Prepared& prepared, const RunContext& context) {
    const Preparation& preparation = prepared.plan.preparation;
    const NameMap& labels = prepared.plan.labels;
    auto roles = guessRoles(prepared.customers.table, context);
    for (ColumnRole& column : roles) {
        const Role guessed = column.role;
        const bool input = std::ranges::count(preparation.inputs, column.name) > 0;
        const bool value = preparation.value == quotedColumn(column.name) || preparation.value == column.name;
        column.role = column.name == preparation.id ? Role::Id
                      : input                       ? (value ? Role::Value : Role::Input)
                      : std::ranges::count(prepared.plan.described, column.name) > 0 ? Role::Describe
                                                                                     : Role::Ignore;
        if (labels.contains(column.name) || column.role != guessed)
            column.reason = labels.contains(column.name) ? labels.at(column.name) : "";
    }
    for (const std::string& name : columnsRead(preparation, {})) {
        const auto used = std::ranges::find(roles, name, &ColumnRole::name);
        if (used != roles.end() && used->role == Role::Ignore) used->reason = phrase("Goes into a formula.");
    }
    // By what the preset made, and not by role, so that a row stays where it is when its role is changed.
    std::ranges::stable_partition(roles, [&](const ColumnRole& column) {
        return labels.contains(column.name) &&
               (preparation.orders || std::ranges::count(preparation.features, column.name, &Derived::name) > 0);
    });
    return roles;
}

std::optional<Join> loadJoin(const Settings& recipe, const RunContext& context) {
    if (recipe.text(kJoinFile).empty()) return std::nullopt;
    // A recipe may come from anyone, and is stored: it must neither open a connection nor hold a password.
    if (isDatabaseUrl(recipe.text(kJoinFile)))
        throw InputError(
            phrase("join.file must be a file, not a database. Save the table as one with `tessera convert`."));
    return Join{importFile(recipe.text(kJoinFile), {}, context).table, recipe.text(kJoinId)};
}

Prepared prepareStudy(const Table& file, const Settings& recipe, const RunContext& context) {
    context.report(phrase("Preparing the customers"));
    if (file.rowCount() == 0) throw InputError(phrase("The file has column names but no rows."));
    const Preset& chosen = preset(recipe.text(presetParam()));
    const std::optional<Join> join = loadJoin(recipe, context);
    Notices notices;
    const auto rolesOf = [&](const Table& table) {
        return applyRoles(guessRoles(table, context), table, aboutColumnsOf(table, recipe));
    };
    const auto idOf = [](const std::vector<ColumnRole>& roles) {
        return tessera::join(columnsWith(roles, {Role::Id}));
    };
    const Table source = join && chosen.key != "rfm" ? joined(file, idOf(rolesOf(file)), *join, notices) : file;

    Preparation preparation{.formulas = formulasOf(recipe)};
    const Table table = withFormulas(source, preparation.formulas);
    const auto roles = rolesOf(table);
    preparation.id = idOf(roles);
    for (const std::string& filter : recipe.names(kFilters))
        preparation.filters.push_back({phrase("fails the filter {}", filter), filter});
    if (const Names value = columnsWith(roles, {Role::Value}); !value.empty())
        preparation.value = quotedColumn(value[0]);
    if (const std::string value = recipe.text(kValue); !value.empty() && chosen.key != "rfm")
        preparation.value = asFormula(table, value);

    Prepared prepared{chosen.plan({table, roles, recipe, preparation})};
    Plan& plan = prepared.plan;
    plan.notices.insert(plan.notices.begin(), notices.begin(), notices.end());
    applyOverrides(plan.stages.back(), recipe);
    const bool hasIds = !preparation.id.empty() && !plan.preparation.orders;
    const Index repeats = hasIds ? repeatedIds(table.at(preparation.id)) : 0;
    const auto policy = static_cast<Duplicates>(placeOfChoice(kDuplicates, recipe.text(kDuplicates)));
    if (repeats > 0 || (hasIds && policy == Duplicates::KeepFirst)) plan.preparation.duplicates = policy;
    if (repeats > 0 && policy == Duplicates::DropIdentical) {
        plan.notices.push_back({Notice::Level::Warning, Notice::Topic::Prepare,
                                phrase("Rows that repeat an earlier {}: {}. Exact copies are excluded, and the others "
                                       "count as further customers.",
                                       preparation.id, grouped(toReal(repeats)))});
    }

    BatchState state;
    const auto chooseInputs = [&](const Table& customers) {
        if (join && plan.preparation.orders) {
            for (const std::string& name :
                 columnsWith(guessRoles(customers, context), {Role::Input, Role::Value, Role::Describe}))
                plan.described.push_back(name);
        }
        applyColumns(plan, customers, recipe);
        plan.preparation.needsEveryInput = recipe.text(kMissingValues) == "exclude";
        for (const StagePlan& stage : plan.stages)
            plan.preparation.inputs.insert(plan.preparation.inputs.end(), stage.inputs.begin(), stage.inputs.end());
    };
    prepared.customers =
        prepareCustomers(source, plan.preparation, join ? &*join : nullptr, state, plan.notices, context, chooseInputs);

    Table& customers = prepared.customers.table;
    std::vector<Column> columns = customers.columns();
    parallelFor(std::ssize(columns), context, [&](Index c) {
        if (columns[c].name() != plan.preparation.id) columns[c] = columns[c].inOneSpelling();
    });
    customers = Table(std::move(columns));
    std::ranges::move(
        filledValueNotices(customers.select(plan.preparation.inputs), prepared.customers.exclusions.kept(), recipe),
        std::back_inserter(plan.notices));
    return prepared;
}

}  // namespace tessera
