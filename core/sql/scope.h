#pragma once

#include <map>

#include "core/prepare/formula.h"
#include "core/query/query.h"

namespace tessera {

/// Writes formulas as SQL that gives the same numbers, and NULL where they give a missing value.
class SqlScope {
public:
    /// A number, a date in days since 1970, or text that is '' where missing.
    struct Value {
        std::string sql;
        ColumnType type = ColumnType::Number;
    };

    explicit SqlScope(Dialect dialect) : dialect_(dialect) {}

    std::string identifier(std::string_view name) const;
    std::string text(std::string_view words) const;
    static std::string number(double value);

    /// The column of the table called `source`, as it is stored.
    std::string raw(std::string_view column) const { return "source." + identifier(column); }
    void addColumn(const std::string& name, ColumnType type);
    void define(const std::string& name, Value value) { values_[name] = std::move(value); }
    /// Throws InputError if the name is not defined.
    const Value& at(const std::string& name) const;

    Value translate(const Expression& expression) const;
    Value translate(std::string_view formula) const { return translate(parseFormula(formula)); }
    /// A condition that is true where the value is that level, in any letter case; '' is the missing one.
    std::string isLevel(const Value& value, const std::string& level) const;

private:
    std::optional<std::string> onText(const Expression& call) const;

    Dialect dialect_;
    std::map<std::string, Value> values_;
};

}  // namespace tessera
