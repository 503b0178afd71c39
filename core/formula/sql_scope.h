#pragma once

#include <map>

#include "core/formula/formula.h"
#include "core/query/query.h"

namespace tessera {

/// The columns that a query has so far, by name. It writes formulas on them as SQL that gives the same numbers, and
/// NULL where they give a missing value.
class SqlScope {
public:
    struct Value {
        /// A number, a date in days since 1970, or text that is '' where missing.
        std::string sql;
        ColumnType type = ColumnType::Number;
        /// The cell as the table stores it; empty for what is computed.
        std::string stored;
    };

    explicit SqlScope(Query& query) : query_(query) {}

    void define(const std::string& name, Value value) { values_[name] = std::move(value); }
    void clear() { values_.clear(); }
    /// Null if the name is not defined.
    const Value* find(const std::string& name) const;
    /// Throws InputError if it is not.
    const Value& at(const std::string& name) const;

    Value translate(const Expression& expression);
    Value translate(std::string_view formula) { return translate(parseFormula(formula)); }
    /// A condition that is true where the value is that level, in any letter case; '' is the missing one.
    std::string isLevel(const Value& value, const std::string& level);
    /// As Column::asIds() spells it, and '' where missing.
    std::string asId(const Value& value);

private:
    std::optional<std::string> onText(const Expression& call);

    Query& query_;
    std::map<std::string, Value> values_;
};

/// Terms joined by an operator, in brackets of bounded length: databases limit how deep an expression may be.
std::string chainedInSql(const Names& terms, std::string_view by);

}  // namespace tessera
