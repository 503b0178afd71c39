#include "core/prepare/preparation.h"

#include <numeric>

#include "core/prepare/formula.h"
#include "core/prepare/sampling.h"

namespace tessera {
namespace {

void require(const std::vector<Requirement>& requirements, const Table& table, Exclusions& exclusions,
             const RunContext& context) {
    for (const Requirement& requirement : requirements) {
        context.checkStop();
        const auto holds = whereTrue(requirement.formula, table);
        exclusions.exclude(requirement.reason, [&](Index row) { return !holds[row]; });
    }
}

void dropDuplicates(const Table& source, Duplicates policy, Customers& customers, BatchState& state,
                    const RunContext& context) {
    const bool identical = policy == Duplicates::DropIdentical;
    const auto hashes = rowHashes(identical ? source.with(customers.ids) : Table({customers.ids}), context);
    customers.exclusions.exclude(duplicateReason(policy), [&](Index row) {
        return !customers.ids.isMissing(row) &&
               !state.seen.insert(deriveSeed(hashes[row], std::hash<std::string>()(customers.ids.text(row)))).second;
    });
}

void requireInputs(const Preparation& preparation, Customers& customers) {
    const Table inputs = customers.table.select(preparation.inputs);
    const auto& columns = inputs.columns();
    for (const Column& column : columns) {
        if (preparation.needsEveryInput)
            customers.exclusions.exclude(phrase("{} is missing", column.name()),
                                         [&](Index row) { return column.isMissing(row); });
    }
    customers.exclusions.exclude(phrase("every input is missing"), [&](Index row) {
        return !columns.empty() &&
               std::ranges::all_of(columns, [&](const Column& column) { return column.isMissing(row); });
    });
}

Column rowNumbers(Index before, Index count) {
    std::vector<double> numbers(count);
    std::iota(numbers.begin(), numbers.end(), toReal(before + 1));
    return Column::ofNumbers("id", std::move(numbers));
}

}  // namespace

std::string duplicateReason(Duplicates policy) {
    return policy == Duplicates::DropIdentical ? phrase("repeats an earlier row") : phrase("repeats an earlier id");
}

Table withFormulas(Table table, const std::vector<Derived>& formulas) {
    for (const Derived& derived : formulas) table = table.with(formulaColumn(derived.name, derived.formula, table));
    return table;
}

Names columnsRead(const Preparation& preparation, Names features) {
    Names formulas{preparation.value};
    for (const auto* list : {&preparation.formulas, &preparation.features}) {
        for (const Derived& derived : *list) formulas.push_back(derived.formula);
    }
    for (const auto* list : {&preparation.filters, &preparation.requirements}) {
        for (const Requirement& requirement : *list) formulas.push_back(requirement.formula);
    }
    features.push_back(preparation.id);
    if (const auto& orders = preparation.orders) {
        features.insert(features.end(), {orders->order, orders->date});
        formulas.insert(formulas.end(), {orders->amount, orders->cost});
    }
    for (const std::string& formula : formulas) {
        if (!formula.empty()) std::ranges::copy(parseFormula(formula).columns(), std::back_inserter(features));
    }
    std::erase(features, "");
    return features;
}

Customers prepareCustomers(const Table& source, const Preparation& preparation, const Join* join, BatchState& state,
                           Notices& notices, const RunContext& context,
                           const std::function<void(const Table&)>& onFeatures) {
    Customers customers{.table = withFormulas(source, preparation.formulas),
                        .exclusions = Exclusions(source.rowCount())};
    require(preparation.filters, customers.table, customers.exclusions, context);
    Exclusions lines;
    std::vector<double> amounts;
    Labels customerOfLine;
    if (preparation.orders) {
        lines = std::move(customers.exclusions);
        amounts = evaluate(parseFormula(preparation.orders->amount), customers.table);
        OrderTotals totals = totalOrders(customers.table, *preparation.orders, amounts, lines);
        customers = {.table = std::move(totals.customers),
                     .exclusions = std::move(totals.exclusions),
                     .firstDay = totals.firstDay,
                     .asOf = totals.asOf};
        customerOfLine = std::move(totals.customerOfLine);
        if (join) customers.table = joined(customers.table, preparation.id, *join, notices);
    }
    customers.ids = preparation.id.empty() ? rowNumbers(state.rowsBefore, source.rowCount())
                                           : customers.table.at(preparation.id).asIds();
    state.rowsBefore += source.rowCount();
    if (preparation.duplicates != Duplicates::KeepAll)
        dropDuplicates(source, preparation.duplicates, customers, state, context);
    customers.table = withFormulas(customers.table, preparation.features);
    require(preparation.requirements, customers.table, customers.exclusions, context);
    if (onFeatures) onFeatures(customers.table);
    requireInputs(preparation, customers);
    if (!preparation.value.empty()) {
        // A file that is only scored may lack the value.
        const Expression value = parseFormula(preparation.value);
        const bool known = std::ranges::all_of(
            value.columns(), [&](const std::string& name) { return customers.table.find(name) != nullptr; });
        if (known || onFeatures) customers.values = evaluate(value, customers.table);
    }

    if (preparation.orders) {
        const Categories& reasons = customers.exclusions.reasons;
        for (int code = 0; code < countOf(reasons.levels); ++code) {
            lines.exclude(reasons.levels[code],
                          [&](Index line) { return reasons.codes[customerOfLine[line]] == code; });
        }
        customers.ledgers.push_back(lines.ledger(phrase("order lines"), amounts));
    }
    customers.ledgers.push_back(
        customers.exclusions.ledger(preparation.orders ? phrase("customers") : phrase("rows"), customers.values));
    return customers;
}

}  // namespace tessera
