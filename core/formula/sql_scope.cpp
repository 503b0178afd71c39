#include "core/formula/sql_scope.h"

#include <algorithm>
#include <array>

#include "core/base/error.h"
#include "core/formula/functions.h"
#include "core/query/cell_sql.h"

namespace tessera {

std::string chainedInSql(const Names& terms, std::string_view by) {
    constexpr std::ptrdiff_t kLongest = 40;
    if (std::ssize(terms) <= kLongest) return join(terms, by);
    Names groups;
    for (std::ptrdiff_t first = 0; first < std::ssize(terms); first += kLongest)
        groups.push_back(
            "(" + join({terms.begin() + first, terms.begin() + std::min(first + kLongest, std::ssize(terms))}, by) +
            ")");
    return chainedInSql(groups, by);
}

const SqlScope::Value* SqlScope::find(const std::string& name) const {
    auto found = values_.find(name);
    if (found == values_.end())
        found = std::ranges::find(values_, lowerCase(name), [](const auto& entry) { return lowerCase(entry.first); });
    return found == values_.end() ? nullptr : &found->second;
}

const SqlScope::Value& SqlScope::at(const std::string& name) const {
    if (const Value* value = find(name)) return *value;
    throw InputError(phrase("\"{}\" comes from the study's second table, which the query must join.", name),
                     "no-second-table", {{phrase("Name that table in the database"), "join.table"}});
}

std::string SqlScope::isLevel(const Value& value, const std::string& level) {
    if (value.type == ColumnType::Text)
        return level.empty() ? value.sql + " = ''" : isLevelInSql(query_, value.sql, level);
    return level.empty()
               ? value.sql + " IS NULL"
               : value.sql + " = " + Query::number(literalValue({.kind = Expression::Kind::Text, .name = level}));
}

std::string SqlScope::asId(const Value& value) {
    return textInSql(query_, value.stored.empty() ? value.sql : value.stored);
}

std::optional<std::string> SqlScope::onText(const Expression& call) {
    const Expression& subject = call.subject();
    if (subject.kind != Expression::Kind::Column || at(subject.name).type != ColumnType::Text) return std::nullopt;
    const Value value = at(subject.name);
    if (call.name == "weekday" || call.name == "month") {
        std::string sql = fmt::format("CASE LOWER(SUBSTR({}, 1, 3))", value.sql);
        int place = call.name == "month" ? 1 : 0;
        for (const std::string& name : call.name == "month" ? monthNames() : weekdayNames())
            sql += fmt::format(" WHEN '{}' THEN {}", name, place++);
        return sql + " END";
    }
    Names tests;
    for (const std::string& level : call.name == "missing" ? Names{""} : call.texts())
        tests.push_back(isLevel(value, level));
    return fmt::format("CAST(({}({})) AS INTEGER)", call.name == "<>" ? "NOT " : "", join(tests, " OR "));
}

SqlScope::Value SqlScope::translate(const Expression& expression) {
    if (expression.kind == Expression::Kind::Column) return at(expression.name);
    // A constant is named too, or a planner would compute the branches that a CASE guards against.
    if (expression.kind != Expression::Kind::Call) return {query_.let(Query::number(literalValue(expression)))};
    if (const auto sql = onText(expression)) return {query_.let(*sql)};
    Names arguments;
    for (const Expression& argument : expression.arguments) arguments.push_back(translate(argument).sql);
    if (expression.name == "in") {
        return {query_.let(fmt::format("CAST(({} IN ({})) AS INTEGER)", arguments[0],
                                       join({arguments.begin() + 1, arguments.end()})))};
    }
    const Function& function = *functionNamed(expression.name);
    const std::string_view own = query_.pick(function.postgres, {}, function.spark);
    arguments.resize(3);
    return {query_.let(
        fmt::format(fmt::runtime(own.empty() ? function.sql : own), arguments[0], arguments[1], arguments[2]))};
}

}  // namespace tessera
