#include "core/table/row_query.h"

#include "core/base/labels.h"

namespace tessera {

Rows rowsContaining(const Table& table, Rows rows, const std::string& words, const RunContext& context) {
    const std::string wanted = lowerCase(words);
    std::vector<bool> found(table.rowCount());
    for (const Column& column : table.columns()) {
        if (column.type() != ColumnType::Text && &column != table.columns().data()) continue;
        context.checkStop();
        const Categories& categories = column.categories();
        std::vector<bool> matches;
        for (const std::string& level : categories.levels)
            matches.push_back(lowerCase(level).find(wanted) != std::string::npos);
        for (const auto row : rows)
            found[row] = found[row] || (categories.codes[row] != kNoLabel && matches[categories.codes[row]]);
    }
    std::erase_if(rows, [&](int row) { return !found[row]; });
    return rows;
}

Rows sortedRows(const Column& column, Rows rows, bool ascending) {
    const bool text = !column.holdsValues();
    const Rows ranks = text ? inverted(orderBy(std::ssize(column.categories().levels),
                                               [&levels = column.categories().levels](int code) {
                                                   return std::string_view(levels[code]);
                                               }))
                            : Rows();
    std::vector<double> keys(column.size(), kInfinity);
    for (const auto row : rows) {
        if (!column.isMissing(row))
            keys[row] = (ascending ? 1 : -1) * (text ? ranks[column.categories().codes[row]] : column.numbers()[row]);
    }
    std::ranges::stable_sort(rows, {}, [&](int row) { return keys[row]; });
    return rows;
}

}  // namespace tessera
