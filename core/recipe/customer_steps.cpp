#include "core/recipe/customer_steps.h"

#include <algorithm>
#include <utility>

#include "core/base/labels.h"
#include "core/recipe/conversion.h"
#include "core/recipe/recipe.h"
#include "core/recipe/sources.h"
#include "core/schema/conform.h"
#include "core/schema/guess.h"
#include "core/schema/order_fields.h"
#include "core/schema/relations.h"

namespace tessera {
namespace {

/// The recipe's `formulas`, whose lines read NAME = FORMULA.
std::vector<Derive> formulasOf(const Settings& recipe) {
    std::vector<Derive> formulas;
    for (const std::string& line : recipe.names(kFormulas)) {
        const std::size_t equals = line.find('=');
        if (equals == std::string::npos || equals == 0) {
            throw InputError(phrase("Write the formula column \"{}\" as NAME = FORMULA.", shortened(line, 60)),
                             "bad-formula", {{phrase("Correct the formulas"), kFormulas.key}});
        }
        formulas.push_back({std::string(trimmed(std::string_view(line).substr(0, equals))), line.substr(equals + 1)});
    }
    return formulas;
}

/// Those that may go into the segments or their value.
Names moneyColumns(const Fitting& fitting, const Settings& recipe) {
    const std::string used =
        lowerCase(join(recipe.names(kInputs)) + join(recipe.names(kFormulas)) + recipe.text(kValue));
    Names names;
    for (const ColumnSchema& column : fitting.preparation.schema.columns) {
        const Words name(column.name);
        const bool money = column.bearsCurrency() || (name.hasAny({Term::Revenue, Term::Amount, Term::Price}) &&
                                                      !name.hasAny({Term::Count, Term::Quantity}));
        const bool wanted = recipe.names(kInputs).empty() || used.find(lowerCase(column.name)) != std::string::npos;
        if (money && wanted && column.type() == ColumnType::Number && recipe.entry(kRoles, column.name) != "ignore")
            names.push_back(column.name);
    }
    return names;
}

/// The rows that the recipe's filters leave out, found ahead of their turn.
Exclusions filteredOut(const Fitting& fitting, const Settings& recipe) {
    Passage trial{fitting.preparation.schema, fitting.given(), fitting.table(), fitting.exclusions()};
    if (recipe.names(kFilters).empty()) return trial.exclusions;
    for (const Derive& formula : formulasOf(recipe)) formula.apply(trial);
    for (const std::string& filter : recipe.names(kFilters)) Filter{filter, filter}.apply(trial);
    return trial.exclusions;
}

/// What is the same for all of a search's alternatives describes the search; other numbers are averaged.
void groupSearches(Fitting& fitting, const std::string& search, const Settings& recipe) {
    const Table table = fitting.table();
    const Labels searches = groupsOf({table.at(search)});
    Aggregate step{.id = search, .lineUnit = phrase("alternatives"), .unit = phrase("searches")};
    Names averaged;
    for (const Column& column : table.columns()) {
        if (column.name() == search) continue;
        const Constancy found = constancyWithin(searches, column);
        const bool shared = found.constant == found.groups;
        if (!shared && !column.holdsValues()) continue;
        step.measures.push_back({column.name(), shared ? Measure::How::Shared : Measure::How::Mean, column.name()});
        // Engines also offer the days around the one that was asked for.
        constexpr double kMostlyShared = 0.6;
        if (toReal(found.constant) < kMostlyShared * toReal(found.groups)) averaged.push_back(column.name());
    }
    fitting.identify(search);
    fitting.add(Identify{phrase("no search id"), search});
    fitting.add(std::move(step));
    const Schema searched = guessRoles(fitting.table(), fitting.preparation.schema, recipe, fitting.given().context);
    for (ColumnSchema& column : fitting.preparation.schema.columns) {
        const ColumnSchema* own = searched.find(column.name);
        column.role = own && own->role != Role::Id ? own->role : Role::Ignore;
        if (std::ranges::count(averaged, column.name) == 0 || column.role == Role::Ignore) continue;
        column.role = Words(column.name).has(Term::Choice) ? Role::Ignore : Role::Describe;
        column.reason = phrase("It differs between the alternatives of a search, and is their average.");
    }
    fitting.preparation.schema.find(search)->role = Role::Id;
    fitting.notices().push_back({Notice::Level::Info,
                                 Notice::Topic::Prepare,
                                 phrase("The rows are the alternatives of searches, so each {} counts once.", search),
                                 "searches",
                                 {{phrase("Count every row"), kDuplicates.key, "keep"}}});
}

/// The rows that are still in, and whose id an earlier one of those has.
Index repeatsIn(const Fitting& fitting, const Labels& people) {
    std::vector<char> met(clusterCount(people));
    Index repeats = 0;
    for (Index row = 0; row < std::ssize(people); ++row) {
        if (people[row] != kNoLabel && fitting.exclusions().isKept(row)) repeats += std::exchange(met[people[row]], 1);
    }
    return repeats;
}

void settleRepeats(Fitting& fitting, const Settings& recipe) {
    const std::string id = fitting.preparation.id;
    const std::string policy = recipe.text(kDuplicates);
    const Labels people = groupsOf({keysOf(fitting.table().at(id), &fitting.identify(id))});
    if (policy == "first") fitting.add(Dedupe{phrase("repeats an earlier id"), {id}});
    if (policy == "keep" || repeatsIn(fitting, people) == 0) return;
    fitting.add(Dedupe{phrase("repeats an earlier row"), {id}, true});
    const Index repeats = repeatsIn(fitting, people);
    if (repeats == 0 || policy == "identical") return;
    throw InputError(
        phrase("{} rows repeat an earlier {} with other values, so one customer could get several segments.",
               grouped(toReal(repeats)), id),
        "repeated-ids",
        {{phrase("Keep each customer's first row"), kDuplicates.key, "first"},
         {phrase("Count every row as a customer"), kDuplicates.key, "identical"},
         {phrase("Add the rows up as orders"), presetParam().key, "rfm"},
         {phrase("Name another id"), kId.key}});
}

}  // namespace

void joinSecondTable(Fitting& fitting, const std::string& id, const Settings& recipe) {
    if (id.empty())
        throw InputError(phrase("Joining a second table needs a customer id."), "no-id",
                         {{phrase("Name its column"), kId.key}});
    const Circumstances& given = fitting.given();
    const Column* key = given.second.find(recipe.text(kJoinId).empty() ? id : recipe.text(kJoinId));
    if (!key) {
        throw InputError(phrase("The second table has no column \"{}\". Its columns are: {}.",
                                recipe.text(kJoinId).empty() ? id : recipe.text(kJoinId),
                                shortened(join(given.second.names()), 400)),
                         "no-column", {{phrase("Name its id column"), kJoinId.key}});
    }
    Join step{.id = id, .secondId = key->name(), .fingerprint = fingerprintOf(given.second, given.context)};
    for (const std::string& header : given.second.names()) {
        if (header != step.secondId) step.columns[fitting.table().find(header) ? header + "_2" : header] = header;
    }
    Schema& schema = fitting.preparation.schema;
    for (ColumnSchema& column :
         guessReading(step.added(fitting.table(), given.second), recipe, given.context).columns) {
        // Order lines are gone by now, so a name that they had is free, unless a step read that column.
        const ColumnSchema* same = schema.find(column.name);
        if (same != nullptr && std::ranges::count(fitting.preparation.columnsRead({}), same) > 0) continue;
        std::erase_if(schema.columns, [&, name = lowerCase(column.name)](const ColumnSchema& other) {
            return lowerCase(other.name) == name;
        });
        schema.columns.push_back(std::move(column));
    }
    fitting.identify(id).ignoresCase = holdsEmailAddresses(fitting.table().at(id));
    fitting.add(std::move(step));
}

void addFormulasAndFilters(Fitting& fitting, const Settings& recipe, bool convertsMoney) {
    std::vector<Filter> currencies;
    const Names money = convertsMoney ? moneyColumns(fitting, recipe) : Names();
    const Exclusions filtered = money.empty() ? Exclusions() : filteredOut(fitting, recipe);
    for (const std::string& name : money) {
        const Conversion conversion = conversionOf(name, fitting.table(), filtered, fitting.preparation.schema, recipe);
        if (!conversion.rate.empty()) fitting.add(Derive{name, quotedColumn(name) + " * " + conversion.rate});
        if (conversion.filter && std::ranges::count(currencies, *conversion.filter) == 0)
            currencies.push_back(*conversion.filter);
    }
    for (const Derive& formula : formulasOf(recipe)) fitting.add(formula);
    for (const std::string& filter : recipe.names(kFilters))
        fitting.add(Filter{phrase("fails the filter {}", filter), filter});
    for (const Filter& filter : currencies) fitting.add(filter);
}

Settings withFormulasOf(const Table& table, Settings recipe) {
    Names made;
    const auto canBeComputed = [&](const std::string& formula) {
        return std::ranges::all_of(parseFormula(formula).columns(), [&](const std::string& name) {
            return table.find(name) != nullptr || std::ranges::count(made, lowerCase(name)) > 0;
        });
    };
    Names formulas;
    std::size_t line = 0;
    for (const Derive& formula : formulasOf(recipe)) {
        if (canBeComputed(formula.formula)) {
            made.push_back(lowerCase(formula.name));
            formulas.push_back(recipe.names(kFormulas)[line]);
        }
        ++line;
    }
    Names filters = recipe.names(kFilters);
    std::erase_if(filters, std::not_fn(canBeComputed));
    return recipe.set(kFormulas, formulas).set(kFilters, filters);
}

Names addFormulasBeyond(const Settings& done, Fitting& fitting, Settings recipe) {
    for (const Param* param : {&kFormulas, &kFilters}) {
        Names lines = recipe.names(*param);
        for (const std::string& line : done.names(*param)) std::erase(lines, line);
        recipe.set(*param, lines);
    }
    addFormulasAndFilters(fitting, recipe, false);
    Names names;
    for (const Derive& formula : formulasOf(recipe)) names.push_back(formula.name);
    return names;
}

void settleCustomers(Fitting& fitting, const Settings& recipe) {
    Preparation& preparation = fitting.preparation;
    const std::string search =
        recipe.text(kDuplicates) == kDuplicates.fallback ? guessSearchColumn(fitting.table()) : "";
    const bool searches =
        !search.empty() && (recipe.text(kId).empty() || lowerCase(recipe.text(kId)) == lowerCase(search));
    if (searches) groupSearches(fitting, search, recipe);
    preparation.schema =
        applyRoles(std::move(preparation.schema), fitting.table(), aboutColumnsOf(fitting.table(), recipe));
    preparation.id = join(preparation.schema.with({Role::Id}));
    if (!searches && !preparation.id.empty()) settleRepeats(fitting, recipe);

    Names parts;
    for (const std::string& name : preparation.schema.with({Role::Value})) parts.push_back(quotedColumn(name));
    // A customer who never bought online may have a blank there.
    for (std::string& part : parts.size() > 1 ? std::span(parts) : std::span<std::string>())
        part = fmt::format("ifmissing({}, 0)", part);
    preparation.value =
        recipe.text(kValue).empty() ? join(parts, " + ") : asFormula(fitting.table(), recipe.text(kValue));
}

}  // namespace tessera
