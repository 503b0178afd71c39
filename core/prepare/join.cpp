#include "core/prepare/join.h"

#include <numeric>

#include "core/base/error.h"
#include "core/base/labels.h"
#include "core/table/dictionary.h"

namespace tessera {

Table joined(const Table& table, const std::string& id, const Join& join, Notices& notices) {
    if (id.empty()) throw InputError(phrase("Joining a second table needs a customer id. Name its column with --id."));
    const Column keys = join.table.at(join.id.empty() ? id : join.id).asIds();
    Dictionary known;
    Rows rowOfKey;
    for (int row = 0; row < keys.size(); ++row) {
        if (keys.isMissing(row)) continue;
        if (known.add(keys.text(row)) < countOf(rowOfKey)) {
            throw InputError(phrase(
                "The second table has the id {} more than once. It needs one row for each customer.", keys.text(row)));
        }
        rowOfKey.push_back(row);
    }
    const Column ids = table.at(id).asIds();
    Rows partners(ids.size());
    std::vector<bool> used(keys.size());
    for (Index row = 0; row < ids.size(); ++row) partners[row] = known.find(ids.text(row));
    partners = renumbered(std::move(partners), rowOfKey);
    for (const auto partner : partners) {
        if (partner != kNoLabel) used[partner] = true;
    }
    const auto unmatched = std::ranges::count(partners, kNoLabel);
    notices.push_back(
        {unmatched > 0 ? Notice::Level::Warning : Notice::Level::Info, Notice::Topic::Prepare,
         phrase("Joined the second table. Customers without a row in it: {}. Its rows that match no customer: {}.",
                grouped(toReal(unmatched)), grouped(toReal(std::ranges::count(used, false))))});
    Table result = table;
    for (const Column& column : join.table.columns()) {
        if (column.name() == keys.name()) continue;
        result = result.with(
            column.rows(partners).renamed(table.find(column.name()) ? column.name() + "_2" : column.name()));
    }
    return result;
}

}  // namespace tessera
