#include "core/campaign/customer_columns.h"

#include "core/base/labels.h"
#include "core/base/statistics.h"
#include "core/schema/conform.h"
#include "core/schema/relations.h"
#include "core/study/result_tables.h"
#include "core/table/dictionary.h"

namespace tessera {
namespace {

/// For each line, its customer's row; kNoLabel for none.
Labels customersOfLines(const Study& study, const Table& lines) {
    const ColumnSchema* schema = study.preparation.schema.find(study.preparation.id);
    const auto keyOf = [&](const std::string& id) {
        return schema != nullptr && schema->ignoresCase ? asciiLowerCase(id) : id;
    };
    Dictionary rows;
    for (Index row = 0; row < study.customers->ids.size(); ++row) rows.add(keyOf(study.customers->ids.text(row)));
    const Column ids = keysOf(lines.at(study.preparation.id), nullptr);
    Labels rowOfLevel;
    for (const std::string& id : ids.categories().levels) rowOfLevel.push_back(rows.find(keyOf(id)));
    return renumbered(ids.categories().codes, rowOfLevel);
}

Table sharedByLines(const Study& study, const Table& lines) {
    const Labels customers = customersOfLines(study, lines);
    std::vector<Column> columns;
    for (const Column& column : lines.columns()) {
        if (column.name() != study.preparation.id && !constancyWithin(customers, column).holds()) continue;
        Rows last(study.customers->ids.size(), kNoLabel);
        for (int line = 0; line < countOf(customers); ++line) {
            if (customers[line] != kNoLabel && !column.isMissing(line)) last[customers[line]] = line;
        }
        columns.push_back(column.name() == study.preparation.id ? study.customers->ids.renamed(column.name())
                                                                : column.rows(last));
    }
    return Table(std::move(columns));
}

/// By the model that learnt the goal from all customers; failing that, the rate of the customer's segment.
std::vector<double> goalChances(const Study& study, const RunContext& context) {
    std::vector<double> chances(study.placement->segment.size(), kMissing);
    const Stage& stage = study.stages[0];
    if (stage.hasGoalFront() && stage.fit->finding.goal->predictor && stage.fit->finding.goal->predictor->givesRates) {
        stage.model.encoder.encode(study.customers->table, context,
                                   [&](Index first, const Eigen::MatrixXd& block, const Blanks&) {
                                       Eigen::VectorXd::Map(&chances[first], block.rows()) =
                                           stage.fit->finding.goal->predictor->predict(block).col(0);
                                   });
        return chances;
    }
    for (const auto row : study.customers->exclusions.kept())
        chances[row] = study.breakdown.outcomes[0].segments[study.placement->segment[row]].mean.value;
    return chances;
}

bool staysNumbers(const Column& column) {
    // A spreadsheet keeps fifteen digits.
    constexpr double kLargestExact = 1e15;
    return column.type() == ColumnType::Number && column.holdsValues() && column.spelling().badRows.empty() &&
           column.spelling().units.empty() &&
           std::ranges::none_of(column.numbers(), [](double value) { return std::abs(value) >= kLargestExact; });
}

}  // namespace

Table withLast(const Table& table, const Column& column) {
    std::string name = column.name();
    while (table.find(name) != nullptr) name += "_2";
    return table.with(column.renamed(name));
}

Table ownColumns(const Study& study, const Table& source) {
    const Table& made = study.customers->table;
    const std::string& id = study.preparation.id;
    if (source.columns().empty())
        return id.empty() && study.hasData() ? made : made.with(study.customers->ids.renamed(id.empty() ? "id" : id));
    const bool addedUp = study.preparation.find<Aggregate>() != nullptr;
    const Join* join = study.preparation.find<Join>();
    Table table = addedUp && source.find(id) != nullptr ? sharedByLines(study, source) : addedUp ? Table() : source;
    for (const Column& column : made.columns()) {
        const bool isJoined = join != nullptr && join->columns.contains(column.name());
        if (table.find(column.name()) != nullptr || !(addedUp || isJoined)) continue;
        table = table.with(
            isJoined || column.type() != ColumnType::Number || column.name() == id ? column : toFourDecimals(column));
    }
    return table;
}

Table customerFigures(const Study& study, const RunContext& context) {
    const Table segments = segmentsTable(study);
    std::vector<Column> added{segments.at("segment"), segments.at("name").renamed("segment_name"),
                              segments.at("confidence")};
    if (study.preparation.goalParts > 0 && study.preparation.outcomes[0].isRate) {
        std::vector<double> chances = goalChances(study, context);
        added.push_back(Column::ofNumbers(kChanceColumn, chances));
        if (const auto& values = study.customers->values; !values.empty()) {
            std::ranges::transform(chances, values, chances.begin(), std::multiplies());
            added.push_back(Column::ofNumbers(
                study.preparation.outcomes[0].aim == Outcome::Aim::Lower ? kMoneyAtRiskColumn : kMoneyToWinColumn,
                std::move(chances)));
        }
    }
    Table table = study.customers->table;
    for (const Column& column : added) table = withLast(table, column);
    return table;
}

Table asTyped(const Table& table, const Rows& rows, ListFormat format) {
    std::vector<Column> columns;
    columns.reserve(table.columns().size());
    for (const Column& column : table.columns()) {
        const Column own = column.rows(rows);
        const bool keepsType = (format == ListFormat::Sheet || !column.spelling().originals) && staysNumbers(own);
        columns.push_back(keepsType ? own : Column::ofCategories(own.name(), own.originals()));
    }
    return Table(std::move(columns));
}

}  // namespace tessera
