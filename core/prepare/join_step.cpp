#include <algorithm>

#include "core/base/labels.h"
#include "core/prepare/steps.h"
#include "core/schema/conform.h"

namespace tessera {

Table Join::added(const Table& first, const Table& second) const {
    const std::string key = second.at(secondId).name();
    std::vector<Column> renamed;
    for (const Column& column : second.columns()) {
        if (column.name() == key) continue;
        const auto known = std::ranges::find(columns, lowerCase(column.name()),
                                             [](const auto& entry) { return lowerCase(entry.second); });
        renamed.push_back(column.renamed(known != columns.end()      ? known->first
                                         : first.find(column.name()) ? column.name() + "_2"
                                                                     : column.name()));
    }
    return Table(std::move(renamed));
}

void Join::apply(Passage& rows) const {
    const ColumnSchema* schema = rows.schema.find(id);
    const Column keys = keysOf(rows.given.second.at(secondId), schema);
    Dictionary known;
    Rows rowOfKey;
    for (int row = 0; row < keys.size(); ++row) {
        if (keys.isMissing(row)) continue;
        if (known.add(keys.text(row)) < countOf(rowOfKey)) {
            throw InputError(
                phrase("The second table has the id {} more than once. It needs one row for each customer.",
                       keys.text(row)),
                "repeated-ids");
        }
        rowOfKey.push_back(row);
    }
    const Column ids = keysOf(rows.table.at(id), schema);
    Rows partners(ids.size());
    for (Index row = 0; row < ids.size(); ++row) partners[row] = known.find(ids.text(row));
    partners = renumbered(std::move(partners), rowOfKey);
    std::vector<bool> used(keys.size());
    for (const auto partner : partners) {
        if (partner != kNoLabel) used[partner] = true;
    }
    const auto unmatched = std::ranges::count(partners, kNoLabel);
    rows.notices.push_back(
        {unmatched > 0 ? Notice::Level::Warning : Notice::Level::Info, Notice::Topic::Prepare,
         phrase("Joined the second table. Customers without a row in it: {}. Its rows that match no customer: {}.",
                grouped(toReal(unmatched)), grouped(toReal(std::ranges::count(used, false)))),
         "joined"});
    const Table gained = conformed(added(rows.table, rows.given.second).rows(partners), rows.schema);
    for (const Column& column : gained.columns()) rows.table = rows.table.with(column);
}

void Join::write(SqlPassage& rows) const {
    if (rows.secondTable.empty()) return;
    const ColumnSchema* schema = rows.schema.find(id);
    rows.query.leftJoin(rows.secondTable, secondId, keysInSql(rows.scope.at(id), schema, rows.query, rows.scope),
                        schema != nullptr && schema->ignoresCase);
    for (const auto& [name, header] : columns) {
        if (const ColumnSchema* column = rows.schema.find(name)) conformInSql(*column, rows.query, rows.scope, header);
    }
}

Names Join::reads(const Names& /*later*/) const { return {id}; }

}  // namespace tessera
