#include "core/sql/scope.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <set>

#include "core/base/error.h"
#include "core/import/cell_value.h"

namespace tessera {
namespace {

/// {0}, {1} and {2} are the arguments.
std::string patternOf(const std::string& name, Dialect dialect) {
    static const std::map<std::string, std::string> kPatterns{
        {"+", "({0} + {1})"},
        {"-", "({0} - {1})"},
        {"*", "({0} * {1})"},
        {"/", "(1e0 * {0} / NULLIF({1}, 0))"},
        {"^", "CASE WHEN {0} > 0 OR ({1} = FLOOR({1}) AND {0} < 0) OR ({0} = 0 AND {1} >= 0) THEN POWER({0}, {1}) END"},
        {"and", "CAST(({0} <> 0 AND {1} <> 0) AS INTEGER)"},
        {"or", "CAST(({0} <> 0 OR {1} <> 0) AS INTEGER)"},
        {"not", "CAST(({0} = 0) AS INTEGER)"},
        {"neg", "(- {0})"},
        {"min", "CASE WHEN {0} <= {1} THEN {0} WHEN {0} > {1} THEN {1} END"},
        {"max", "CASE WHEN {0} >= {1} THEN {0} WHEN {0} < {1} THEN {1} END"},
        {"mod", "({0} - {1} * FLOOR(1e0 * {0} / NULLIF({1}, 0)))"},
        {"ifmissing", "COALESCE({0}, {1})"},
        {"if", "CASE WHEN {0} <> 0 THEN {1} ELSE {2} END"},
        {"ln", "CASE WHEN {0} > 0 THEN LN({0}) END"},
        {"log10", "CASE WHEN {0} > 0 THEN LOG10({0}) END"},
        {"exp", "CASE WHEN {0} < -700 THEN 0e0 WHEN {0} < 709.78 THEN EXP({0}) END"},
        {"sqrt", "CASE WHEN {0} >= 0 THEN SQRT({0}) END"},
        {"abs", "ABS({0})"},
        {"floor", "FLOOR({0})"},
        {"round", "FLOOR({0} + 5e-1)"},
        {"missing", "CAST(({0} IS NULL) AS INTEGER)"},
        {"weekday", "(FLOOR({0}) + 3 - 7 * FLOOR((FLOOR({0}) + 3) / 7e0))"}};
    if (name == "month") {
        return std::array{"EXTRACT(MONTH FROM DATE '1970-01-01' + CAST(FLOOR({0}) AS INTEGER))",
                          "CAST(STRFTIME('%m', FLOOR({0}) + 2440588) AS INTEGER)",
                          "MONTH(DATE_FROM_UNIX_DATE(CAST(FLOOR({0}) AS INTEGER)))"}[toInt(dialect)];
    }
    return kPatterns.contains(name) ? kPatterns.at(name) : "CAST(({0} " + name + " {1}) AS INTEGER)";
}

}  // namespace

std::string SqlScope::identifier(std::string_view name) const {
    const std::string quote = dialect_ == Dialect::Spark ? "`" : "\"";
    return quote + replaced(name, quote, quote + quote) + quote;
}

std::string SqlScope::text(std::string_view words) const {
    // Spark reads backslashes as escapes, and ${...} as a variable.
    if (dialect_ == Dialect::Spark)
        return "'" + replaced(replaced(replaced(words, "\\", "\\\\"), "'", "\\'"), "$", "\\u0024") + "'";
    const bool escapes = dialect_ == Dialect::Postgres && words.find('\\') != std::string_view::npos;
    return (escapes ? "E'" : "'") + replaced(escapes ? replaced(words, "\\", "\\\\") : words, "'", "''") + "'";
}

std::string SqlScope::number(double value) {
    if (!std::isfinite(value)) return "(0e0 + NULL)";
    std::string digits = fmt::format("{}", value);
    if (digits.find('e') == std::string::npos) digits += "e0";
    return std::signbit(value) ? "(" + digits + ")" : digits;
}

void SqlScope::addColumn(const std::string& name, ColumnType type) {
    // Warehouses hold numbers and dates as text often enough, with '' or a word for none.
    constexpr std::array kNumbers{
        "CASE WHEN CAST({0} AS TEXT) ~ '[0-9]' THEN CAST(CAST({0} AS TEXT) AS DOUBLE PRECISION) END",
        "CASE WHEN {0} GLOB '*[0-9]*' THEN CAST({0} AS REAL) END", "NANVL(TRY_CAST({0} AS DOUBLE), NULL)"};
    constexpr std::array kDates{
        "CASE WHEN CAST({0} AS TEXT) ~ '[0-9]' THEN "
        "CAST(EXTRACT(EPOCH FROM CAST(CAST({0} AS TEXT) AS TIMESTAMP)) AS DOUBLE PRECISION) / 86400 END",
        "(STRFTIME('%s', COALESCE(JULIANDAY({0}), PRINTF('%04d-%02d-%02d', {0}, SUBSTR({0}, 6), LTRIM(SUBSTR({0}, 8), "
        "'/-.')))) / 86400e0)",
        "(TIMESTAMPDIFF(SECOND, TIMESTAMP_NTZ '1970-01-01', TRY_CAST(REPLACE(CAST({0} AS STRING), '/', '-') AS "
        "TIMESTAMP_NTZ)) / 86400e0)"};
    if (type != ColumnType::Text) {
        define(name,
               {fmt::format(fmt::runtime((type == ColumnType::Date ? kDates : kNumbers)[toInt(dialect_)]), raw(name)),
                type});
        return;
    }
    Names blanks;
    for (const std::string_view word : kMissingWords) blanks.push_back(text(word));
    const std::string words =
        fmt::format("TRIM(CAST({} AS {}))", raw(name), dialect_ == Dialect::Spark ? "STRING" : "TEXT");
    define(name, {fmt::format("CASE WHEN {0} NOT IN ({1}) THEN {0} ELSE '' END", words, join(blanks)), type});
}

const SqlScope::Value& SqlScope::at(const std::string& name) const {
    auto found = values_.find(name);
    if (found == values_.end())
        found = std::ranges::find(values_, lowerCase(name), [](const auto& entry) { return lowerCase(entry.first); });
    if (found == values_.end())
        throw InputError(phrase(
            "\"{}\" comes from a second table, which one SELECT on order lines cannot reach. Use `tessera score`.",
            name));
    return found->second;
}

std::string SqlScope::isLevel(const Value& value, const std::string& level) const {
    if (value.type == ColumnType::Text) {
        // Beyond ASCII, what LOWER does depends on the database and its locale.
        std::string sql = value.sql;
        const Names letters = charactersOf(lowerCase(level));
        for (const std::string& letter : std::set(letters.begin(), letters.end())) {
            if (letter.size() > 1 && upperCase(letter) != letter)
                sql = fmt::format("REPLACE({}, {}, {})", sql, text(upperCase(letter)), text(letter));
        }
        return fmt::format("LOWER({}) = LOWER({})", sql, text(lowerCase(level)));
    }
    return level.empty() ? value.sql + " IS NULL"
                         : value.sql + " = " + number(literalValue({.kind = Expression::Kind::Text, .name = level}));
}

std::optional<std::string> SqlScope::onText(const Expression& call) const {
    const auto [subject, other] = call.subjectAndOther();
    if (subject->kind != Expression::Kind::Column || at(subject->name).type != ColumnType::Text) return std::nullopt;
    const Value& value = at(subject->name);
    if (call.name == "missing") return fmt::format("CAST(({}) AS INTEGER)", isLevel(value, ""));
    if (call.name != "weekday" && call.name != "month")
        return fmt::format("CAST(({}({})) AS INTEGER)", call.name == "=" ? "" : "NOT ", isLevel(value, other->name));
    std::string sql = fmt::format("CASE LOWER(SUBSTR({}, 1, 3))", value.sql);
    int place = call.name == "month" ? 1 : 0;
    for (const std::string& name : call.name == "month" ? monthNames() : weekdayNames())
        sql += fmt::format(" WHEN '{}' THEN {}", name, place++);
    return sql + " END";
}

SqlScope::Value SqlScope::translate(const Expression& expression) const {
    if (expression.kind == Expression::Kind::Column) return at(expression.name);
    if (expression.kind != Expression::Kind::Call) return {number(literalValue(expression))};
    if (auto sql = onText(expression)) return {std::move(*sql)};
    std::array<std::string, 3> arguments;
    for (std::size_t i = 0; i < expression.arguments.size(); ++i) arguments[i] = translate(expression.arguments[i]).sql;
    const std::string pattern =
        expression.name == "^" && arguments[1] == number(2) ? "POWER({0}, 2)" : patternOf(expression.name, dialect_);
    Value value{fmt::format(fmt::runtime(pattern), arguments[0], arguments[1], arguments[2])};
    if (value.sql.size() > 1 << 22) throw InputError(phrase("A formula nests too deeply to be written as SQL."));
    return value;
}

}  // namespace tessera
