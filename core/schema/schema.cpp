#include "core/schema/schema.h"

#include <algorithm>
#include <utility>

namespace tessera {

ColumnType ColumnSchema::type() const {
    if (format.cells == CellFormat::Text) return ColumnType::Text;
    return isDate(format.cells) ? ColumnType::Date : ColumnType::Number;
}

const ColumnSchema* Schema::find(std::string_view name) const {
    auto found = std::ranges::find(columns, name, &ColumnSchema::name);
    if (found == columns.end())
        found = std::ranges::find(columns, lowerCase(trimmed(name)),
                                  [](const ColumnSchema& c) { return lowerCase(c.name); });
    return found == columns.end() ? nullptr : &*found;
}

ColumnSchema* Schema::find(std::string_view name) { return const_cast<ColumnSchema*>(std::as_const(*this).find(name)); }

Names Schema::with(std::initializer_list<Role> roles) const {
    Names names;
    for (const ColumnSchema& column : columns) {
        if (std::ranges::find(roles, column.role) != roles.end()) names.push_back(column.name);
    }
    return names;
}

std::vector<bool> Schema::blanksIn(const Table& table, const std::string& column) const {
    const Column& cells = table.at(column);
    std::vector<bool> blanks(cells.size());
    if (cells.missingCount() == 0) return blanks;
    for (Index row = 0; row < cells.size(); ++row) blanks[row] = cells.isMissing(row);
    const ColumnSchema* own = find(column);
    for (const State& state : own ? own->states : std::vector<State>()) {
        const Column* flag = table.find(own->flagOf(state));
        for (Index row = 0; flag && row < cells.size(); ++row) blanks[row] = blanks[row] && flag->numbers()[row] != 1;
    }
    return blanks;
}

}  // namespace tessera
