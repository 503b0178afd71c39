// The steps that keep the rows as they are, and add columns or leave rows out.
#include <algorithm>
#include <cmath>
#include <ranges>
#include <utility>

#include "core/base/labels.h"
#include "core/prepare/sampling.h"
#include "core/prepare/steps.h"
#include "core/schema/conform.h"
#include "core/schema/relations.h"

namespace tessera {
namespace {

bool isId(const Schema& schema, const std::string& name) {
    return schema.find(name) != nullptr && schema.find(name)->identifies;
}

Labels groupsBy(const Names& key, const Passage& rows) {
    std::vector<Column> columns;
    for (const std::string& name : key)
        columns.push_back(isId(rows.schema, name) ? keysOf(rows.table.at(name), rows.schema.find(name))
                                                  : rows.table.at(name));
    return groupsOf(columns);
}

/// Each is NULL where it is missing.
Names keyInSql(const Names& key, SqlPassage& rows) {
    Names parts;
    for (const std::string& name : key) {
        const SqlScope::Value value = rows.scope.at(name);
        parts.push_back(isId(rows.schema, name) || value.type == ColumnType::Text
                            ? keysInSql(value, rows.schema.find(name), rows.query, rows.scope)
                            : value.sql);
    }
    return parts;
}

}  // namespace

void Derive::apply(Passage& rows) const { rows.table = rows.table.with(formulaColumn(name, formula, rows.table)); }
void Derive::write(SqlPassage& rows) const { rows.scope.define(name, rows.scope.translate(formula)); }
Names Derive::reads(const Names& /*later*/) const { return parseFormula(formula).columns(); }

void Filter::apply(Passage& rows) const {
    const auto holds = whereTrue(formula, rows.table);
    const Index before = rows.exclusions.keptCount();
    rows.exclusions.exclude(reason, [&](Index row) { return !holds[row]; });
    const auto lost = toReal(before - rows.exclusions.keptCount());
    if (lost <= tolerated * toReal(before)) return;
    askUnlessAccepted(
        rows.given.settings, "lost-lines",
        phrase("{} of the {} {} ({}) cannot be counted: {}. Without them the customers' figures would be wrong, so "
               "correct the file if you can.",
               grouped(lost), grouped(toReal(before)), rows.unit, percent(lost / toReal(before), 0), reason),
        phrase("Leave them out"));
}

void Filter::write(SqlPassage& rows) const { rows.require(rows.scope.translate(formula).sql + " <> 0"); }
Names Filter::reads(const Names& /*later*/) const { return parseFormula(formula).columns(); }

void Dedupe::apply(Passage& rows) const {
    if (!wholeRow && !rows.given.batches) {
        const Labels groups = groupsBy(key, rows);
        std::vector<char> met(clusterCount(groups));
        rows.exclusions.exclude(
            reason, [&](Index row) { return groups[row] != kNoLabel && std::exchange(met[groups[row]], 1) == 1; });
        return;
    }
    // By hashes, which mean the same in the next batch.
    const Column ids = keysOf(rows.table.at(key[0]), rows.schema.find(key[0]));
    const auto hashes = rowHashes(wholeRow ? rows.table : rows.table.select(key), rows.given.context);
    Dictionary own;
    Dictionary& seen = rows.given.batches ? rows.given.batches->seen : own;
    rows.exclusions.exclude(reason, [&](Index row) {
        if (ids.isMissing(row)) return false;
        const Seed hash = deriveSeed(wholeRow ? hashes[row] : 0, hashOf(ids.text(row)));
        const int known = seen.size();
        return seen.add({reinterpret_cast<const char*>(&hash), sizeof hash}) < known;
    });
}

void Dedupe::write(SqlPassage& rows) const {
    Names columns = key;
    // A table is only known to have the columns that the study reads.
    std::ranges::copy_if(wholeRow ? rows.needed : Names(), std::back_inserter(columns),
                         [&](const std::string& name) { return rows.scope.find(name) != nullptr; });
    Names parts = keyInSql(columns, rows);
    const std::string id = parts[0];
    parts.push_back(rows.kept());
    const std::string copy =
        rows.query.let(fmt::format("ROW_NUMBER() OVER (PARTITION BY {} ORDER BY {})", join(parts), rows.place));
    rows.require(fmt::format("{} IS NULL OR {} = 1", id, copy));
}

Names Dedupe::reads(const Names& /*later*/) const { return key; }

void Spread::apply(Passage& rows) const {
    const Labels groups = groupsBy(key, rows);
    const Column cells = rows.table.at(column);
    if (how == How::Sum) {
        std::vector<double> values(cells.numbers().begin(), cells.numbers().end());
        std::vector<double> sums(clusterCount(groups));
        for (std::size_t row = 0; row < groups.size(); ++row) {
            if (groups[row] != kNoLabel && rows.exclusions.isKept(toInt(row))) sums[groups[row]] += values[row];
        }
        for (std::size_t row = 0; row < groups.size(); ++row)
            values[row] = groups[row] == kNoLabel ? values[row] : sums[groups[row]];
        rows.table = rows.table.with(Column::ofNumbers(name, std::move(values)));
        return;
    }
    Rows donors(clusterCount(groups), kNoLabel);
    Rows taken = allRows(cells.size());
    for (const auto row : taken | std::views::reverse) {
        if (groups[row] != kNoLabel && !cells.isMissing(row)) donors[groups[row]] = row;
    }
    for (auto& row : taken)
        row = groups[row] != kNoLabel && cells.isMissing(row) && donors[groups[row]] != kNoLabel ? donors[groups[row]]
                                                                                                 : row;
    rows.table = rows.table.with(cells.rows(taken).renamed(name));
}

void Spread::write(SqlPassage& rows) const {
    const Names parts = keyInSql(key, rows);
    const SqlScope::Value value = rows.scope.at(column);
    const auto spread = [&](const std::string& own, const std::string& figure, const std::string& keepsOwn) {
        return rows.query.let(fmt::format("CASE WHEN {} IS NULL{} THEN {} ELSE {} OVER (PARTITION BY {}) END", parts[0],
                                          keepsOwn, own, figure, join(parts)));
    };
    if (how == How::Sum) {
        rows.scope.define(
            name, {spread(value.sql, fmt::format("SUM(CASE WHEN {} = 1 THEN {} END)", rows.kept(), value.sql), "")});
        return;
    }
    const auto filled = [&](const std::string& own, const char* isFilled) {
        return spread(own, "MAX(" + own + ")", " OR " + own + isFilled);
    };
    rows.scope.define(name, {filled(value.sql, value.type == ColumnType::Text ? " <> ''" : " IS NOT NULL"), value.type,
                             isId(rows.schema, column) ? filled(rows.scope.asId(value), " <> ''") : ""});
}

Names Spread::reads(const Names& /*later*/) const {
    Names names = key;
    names.push_back(column);
    return names;
}

void Identify::apply(Passage& rows) const {
    const Column keys = keysOf(rows.table.at(column), rows.schema.find(column));
    const Labels& codes = keys.categories().codes;
    rows.exclusions.exclude(reason, [&](Index row) { return codes[row] == kNoLabel; });
    rows.table = rows.table.with(keys.renamed(kKeyColumn));
}

void Identify::write(SqlPassage& rows) const {
    const std::string key = keysInSql(rows.scope.at(column), rows.schema.find(column), rows.query, rows.scope);
    rows.require(key + " IS NOT NULL");
    rows.scope.define(kKeyColumn, {key});
}

Names Identify::reads(const Names& /*later*/) const { return {column}; }

}  // namespace tessera
