#include "core/prepare/preparation.h"

#include <algorithm>
#include <numeric>
#include <ranges>
#include <utility>

#include "core/base/labels.h"
#include "core/schema/conform.h"
#include "core/schema/relations.h"

namespace tessera {
namespace {

void requireInputs(const Preparation& preparation, Passage& rows) {
    std::vector<Index> blanks(preparation.inputs.empty() ? 0 : rows.table.rowCount());
    for (const std::string& name : preparation.inputs) {
        if (rows.table.at(name).missingCount() == 0 && !preparation.needsEveryInput) return;
        const auto blank = preparation.schema.blanksIn(rows.table, name);
        if (preparation.needsEveryInput)
            rows.exclusions.exclude(phrase("{} is missing", name), [&](Index row) { return blank[row]; });
        for (std::size_t row = 0; row < blank.size(); ++row) blanks[row] += toInt(blank[row]);
    }
    if (!blanks.empty())
        rows.exclusions.exclude(phrase("every input is missing"),
                                [&](Index row) { return blanks[row] == std::ssize(preparation.inputs); });
}

void requireInputsInSql(const Preparation& preparation, SqlPassage& rows) {
    Names present;
    for (const std::string& input : preparation.inputs) {
        Names ways{"NOT (" + rows.scope.isLevel(rows.scope.at(input), "") + ")"};
        const ColumnSchema* column = preparation.schema.find(input);
        for (const State& state : column ? column->states : std::vector<State>())
            ways.push_back(rows.scope.at(column->flagOf(state)).sql + " = 1");
        present.push_back("(" + join(ways, " OR ") + ")");
    }
    if (!present.empty()) rows.require(chainedInSql(present, preparation.needsEveryInput ? " AND " : " OR "));
}

Column rowNumbers(Index before, Index count) {
    std::vector<double> numbers(count);
    std::iota(numbers.begin(), numbers.end(), toReal(before + 1));
    return Column::ofNumbers("id", std::move(numbers));
}

Table withoutWorkingColumns(const Table& table, const Schema& schema) {
    std::vector<Column> columns = table.columns();
    std::erase_if(columns, [&](const Column& column) {
        const ColumnSchema* own = column.name().starts_with('(') ? schema.find(column.name()) : nullptr;
        return column.name().starts_with('(') && (!own || own->derived);
    });
    return Table(std::move(columns));
}

/// Takes the exclusions and the lines from `rows`. A table that is only scored may lack the value.
Customers arrived(const Preparation& preparation, Passage& rows, bool needsValue) {
    requireInputs(preparation, rows);
    Customers customers{.table = withoutWorkingColumns(rows.table, preparation.schema),
                        .exclusions = std::move(rows.exclusions),
                        .coverage = rows.coverage};
    const Index count = rows.table.rowCount();
    BatchState* batches = rows.given.batches;
    customers.ids = preparation.id.empty() ? rowNumbers(batches ? batches->rowsBefore : 0, count)
                                           : keysOf(rows.table.at(preparation.id), nullptr);
    if (batches) batches->rowsBefore += count;
    if (!preparation.value.empty()) {
        const Expression value = parseFormula(preparation.value);
        if (needsValue || std::ranges::all_of(value.columns(), [&](const std::string& name) {
                return rows.table.find(name) != nullptr;
            }))
            customers.values = evaluate(value, rows.table);
    }
    if (rows.lines) {
        const Categories& reasons = customers.exclusions.reasons;
        const Labels& groups = rows.lines->groupOfLine;
        for (int code = 0; code < countOf(reasons.levels); ++code) {
            if (std::ranges::count(reasons.codes, code) > 0)
                rows.lines->exclusions.exclude(reasons.levels[code], [&](Index line) {
                    return groups[line] != kNoLabel && reasons.codes[groups[line]] == code;
                });
        }
        customers.ledgers.push_back(rows.lines->exclusions.ledger(rows.lines->unit, rows.lines->values()));
        customers.lines = std::make_shared<Passage::Lines>(std::move(*rows.lines));
    }
    customers.ledgers.push_back(customers.exclusions.ledger(rows.unit, customers.values));
    return customers;
}

bool isJoined(const Preparation& preparation, const std::string& name) {
    const Join* join = preparation.find<Join>();
    return join != nullptr && join->columns.contains(name);
}

/// Whether a cell that cannot be read costs its row the segment.
bool isStrict(const Preparation& preparation, const ColumnSchema& column) {
    return !column.tolerant && !column.identifies && !isJoined(preparation, column.name);
}

/// Adds the columns that may be absent as blanks, and refuses currencies that the study knew nothing of.
Table completed(Table table, const Preparation& preparation, const Names& features) {
    for (const ColumnSchema* column : preparation.columnsRead(features)) {
        const Column* cells = table.find(column->name);
        if (cells && cells->spelling().units.size() > 1 && !column->bearsCurrency()) {
            throw InputError(phrase("The amounts in \"{}\" are in several currencies ({}), and the study's were in "
                                    "one. Convert them first.",
                                    column->name, join(cells->spelling().units)),
                             "several-currencies");
        }
        if (cells || !column->optional) continue;
        const Index rows = table.rowCount();
        table = table.with(column->type() == ColumnType::Text
                               ? Column::ofCategories(column->name, {Labels(rows, kNoLabel), {}})
                               : Column::ofNumbers(column->name, std::vector(rows, kMissing), column->type()));
    }
    return table;
}

/// Without the file's columns that the steps, which include the Aggregate, do not read.
Table stillRead(const Table& lines, std::span<const Step> steps, const Aggregate& aggregate) {
    Names read;
    for (const Measure& measure : aggregate.measures) read.push_back(measure.name);
    for (const Step& step : steps | std::views::reverse)
        std::ranges::copy(std::visit([&](const auto& own) { return own.reads(read); }, step), std::back_inserter(read));
    std::vector<Column> columns = lines.columns();
    std::erase_if(columns, [&](const Column& column) {
        return !column.name().starts_with('(') && std::ranges::count(read, lowerCase(column.name()), lowerCase) == 0;
    });
    return Table(std::move(columns));
}

}  // namespace

std::vector<const ColumnSchema*> Preparation::columnsRead(Names features, bool withValue) const {
    features.insert(features.end(), inputs.begin(), inputs.end());
    features.push_back(id);
    if (forecast) std::ranges::copy(kForecastColumns, std::back_inserter(features));
    if (withValue && !value.empty()) std::ranges::copy(parseFormula(value).columns(), std::back_inserter(features));
    for (const Step& step : steps | std::views::reverse)
        std::ranges::copy(std::visit([&](const auto& own) { return own.reads(features); }, step),
                          std::back_inserter(features));
    for (std::string& name : features) name = lowerCase(name);
    std::ranges::sort(features);
    const auto isRead = [&](const std::string& name) { return std::ranges::binary_search(features, lowerCase(name)); };
    std::vector<const ColumnSchema*> read;
    for (const ColumnSchema& column : schema.columns) {
        const bool byState =
            std::ranges::any_of(column.states, [&](const State& state) { return isRead(column.flagOf(state)); });
        if (!column.derived && (isRead(column.name) || byState)) read.push_back(&column);
    }
    return read;
}

Preparation Preparation::forScoring(Names features) const {
    Names& read = features;
    read.insert(read.end(), inputs.begin(), inputs.end());
    read.push_back(id);
    if (!value.empty()) std::ranges::copy(parseFormula(value).columns(), std::back_inserter(read));
    if (forecast) std::ranges::copy(kForecastColumns, std::back_inserter(read));
    const auto isRead = [&](const std::string& name) {
        return std::ranges::count(read, lowerCase(name), lowerCase) > 0;
    };

    Preparation kept = *this;
    kept.steps.clear();
    for (Step step : steps | std::views::reverse) {
        if (const auto* derive = std::get_if<Derive>(&step); derive != nullptr && !isRead(derive->name)) continue;
        if (auto* aggregate = std::get_if<Aggregate>(&step))
            std::erase_if(aggregate->measures, [&](const Measure& measure) { return !isRead(measure.name); });
        if (auto* period = std::get_if<Period>(&step)) period->heldBack = 0;
        std::ranges::copy(std::visit([&](const auto& own) { return own.reads(read); }, step), std::back_inserter(read));
        kept.steps.insert(kept.steps.begin(), std::move(step));
    }
    return kept;
}

Fitting::Fitting(const Table& source, Schema schema, const Circumstances& given)
    : preparation{std::move(schema)},
      rows_{preparation.schema, given, conformed(source, preparation.schema), Exclusions(source.rowCount()),
            phrase("rows")} {}

void Fitting::add(Step step) {
    rows_.given.context.checkStop();
    std::visit([&](const auto& own) { own.apply(rows_); }, step);
    if (auto* period = std::get_if<Period>(&step); period && !std::isnan(rows_.coverage.firstDay)) {
        period->days = rows_.coverage.asOf - rows_.coverage.firstDay + 1;
        period->bulkDays = rows_.coverage.bulkDays;
    }
    preparation.steps.push_back(std::move(step));
}

ColumnSchema& Fitting::identify(const std::string& column) {
    ColumnSchema& own = *preparation.schema.find(table().at(column).name());
    own.identifies = true;
    return own;
}

Customers Fitting::finish() { return arrived(preparation, rows_, true); }

Customers replay(const Preparation& preparation, const Names& features, Table source, const Circumstances& given,
                 Notices& notices) {
    const auto* aggregate = preparation.find<Aggregate>();
    const Index count = source.rowCount();
    source = conformed(completed(source, preparation, features), preparation.schema);
    Passage rows{preparation.schema, given, std::move(source), Exclusions(count),
                 aggregate ? aggregate->lineUnit : phrase("rows")};
    bool freesLines = !given.keepsLines && aggregate != nullptr && preparation.find<Period>() != nullptr;
    for (const ColumnSchema* column : preparation.columnsRead(features, false)) {
        const Column* cells = rows.table.find(column->name);
        // The step that misses it will list the file's columns.
        if (!cells && !isJoined(preparation, column->name)) freesLines = false;
        if (!cells || !isStrict(preparation, *column) || cells->spelling().badRows.empty()) continue;
        rows.exclusions.exclude(phrase("{} cannot be read", column->name),
                                [&](Index row) { return std::ranges::binary_search(cells->spelling().badRows, row); });
    }
    for (std::span steps = preparation.steps; !steps.empty(); steps = steps.subspan(1)) {
        given.context.checkStop();
        if (freesLines && !rows.lines) rows.table = stillRead(rows.table, steps, *aggregate);
        std::visit([&](const auto& own) { own.apply(rows); }, steps.front());
    }
    std::ranges::move(std::exchange(rows.notices, {}), std::back_inserter(notices));
    return arrived(preparation, rows, false);
}

std::string replayInSql(const Preparation& preparation, const Names& features, SqlPassage& rows) {
    rows.place = rows.query.let(std::string(rows.query.pick(
        "ROW_NUMBER() OVER ()", "ROW_NUMBER() OVER ()", "ROW_NUMBER() OVER (ORDER BY MONOTONICALLY_INCREASING_ID())")));
    for (const ColumnSchema* column : preparation.columnsRead(features, false)) {
        rows.needed.push_back(column->name);
        if (isJoined(preparation, column->name) && !rows.secondTable.empty()) continue;
        const std::string unreadable = conformInSql(*column, rows.query, rows.scope);
        if (!unreadable.empty() && isStrict(preparation, *column)) rows.require("NOT (" + unreadable + ")");
    }
    for (const Step& step : preparation.steps) std::visit([&](const auto& own) { own.write(rows); }, step);
    requireInputsInSql(preparation, rows);
    if (preparation.id.empty()) return rows.place;
    const SqlScope::Value& id = rows.scope.at(preparation.id);
    return id.stored.empty() ? id.sql : id.stored;
}

}  // namespace tessera
