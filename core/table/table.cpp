#include "core/table/table.h"

#include <algorithm>

#include "core/base/parallel.h"

namespace tessera {

Table::Table(std::vector<Column> columns) : columns_(std::move(columns)) {}

Names Table::names() const {
    Names names;
    for (const Column& column : columns_) names.push_back(column.name());
    return names;
}

const Column* Table::find(std::string_view name) const {
    auto found = std::ranges::find(columns_, name, &Column::name);
    if (found == columns_.end()) {
        found =
            std::ranges::find(columns_, lowerCase(trimmed(name)), [](const Column& c) { return lowerCase(c.name()); });
    }
    return found == columns_.end() ? nullptr : &*found;
}

const Column& Table::at(std::string_view name) const {
    if (const Column* column = find(name)) return *column;
    Names listed = names();
    // Those in brackets are a preparation's own, and mean nothing to the user.
    std::erase_if(listed, [](const std::string& own) { return own.starts_with('(') && own.ends_with(')'); });
    throw InputError(phrase("There is no column \"{}\". The columns are: {}.", name, shortened(join(listed), 400)),
                     "no-column");
}

Table Table::select(const Names& names) const {
    Table table;
    for (const std::string& name : names) table.columns_.push_back(at(name));
    return table;
}

Names Table::namesIn(std::string_view list) const {
    Names found;
    while (!list.empty()) {
        std::size_t end = std::min(list.find(','), list.size());
        if (!find(list.substr(0, end))) {
            for (const Column& column : columns_) {
                if (lowerCase(std::string(list) + ",").starts_with(lowerCase(column.name()) + ","))
                    end = std::max(end, column.name().size());
            }
        }
        if (const auto name = trimmed(list.substr(0, end)); !name.empty()) found.emplace_back(name);
        list = trimmed(list.substr(std::min(end + 1, list.size())));
    }
    return found;
}

Table Table::with(Column column) const {
    Table table = *this;
    const auto same = std::ranges::find(table.columns_, column.name(), &Column::name);
    if (same == table.columns_.end()) {
        table.columns_.push_back(std::move(column));
    } else {
        *same = std::move(column);
    }
    return table;
}

Table Table::rows(std::span<const std::int32_t> rows) const {
    return Table(parallelMap(std::ssize(columns_), {}, [&](Index column) { return columns_[column].rows(rows); }));
}

}  // namespace tessera
