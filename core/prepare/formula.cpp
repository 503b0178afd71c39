#include "core/prepare/formula.h"

#include <algorithm>
#include <chrono>
#include <cmath>
#include <map>

#include "core/base/error.h"
#include "core/import/cell_value.h"

namespace tessera {
namespace {

using Values = std::vector<double>;

double truthOf(bool holds, double a, double b) { return std::isnan(a) || std::isnan(b) ? kMissing : toReal(holds); }
double flooredMod(double a, double b) { return a - b * std::floor(a / b); }

double (*operationOf(const std::string& name))(double, double) {
    static const std::map<std::string, double (*)(double, double)> kOperations{
        {"+", [](double a, double b) { return a + b; }},
        {"-", [](double a, double b) { return a - b; }},
        {"*", [](double a, double b) { return a * b; }},
        {"/", [](double a, double b) { return a / b; }},
        {"^", [](double a, double b) { return std::isnan(a + b) ? kMissing
                                              : b == 2          ? a * a
                                                                : std::pow(a, b); }},
        {"<", [](double a, double b) { return truthOf(a < b, a, b); }},
        {">", [](double a, double b) { return truthOf(a > b, a, b); }},
        {"<=", [](double a, double b) { return truthOf(a <= b, a, b); }},
        {">=", [](double a, double b) { return truthOf(a >= b, a, b); }},
        {"=", [](double a, double b) { return truthOf(a == b, a, b); }},
        {"<>", [](double a, double b) { return truthOf(a != b, a, b); }},
        {"and", [](double a, double b) { return a == 0 || b == 0 ? 0 : truthOf(true, a, b); }},
        {"or", [](double a, double b) { return std::abs(a) > 0 || std::abs(b) > 0 ? 1 : truthOf(false, a, b); }},
        {"min", [](double a, double b) { return std::isnan(b) ? b : std::min(a, b); }},
        {"max", [](double a, double b) { return std::isnan(b) ? b : std::max(a, b); }},
        {"mod", flooredMod},
        {"ifmissing", [](double a, double b) { return std::isnan(a) ? b : a; }},
        {"not", [](double a, double) { return truthOf(a == 0, a, a); }},
        {"neg", [](double a, double) { return -a; }},
        {"ln", [](double a, double) { return std::log(a); }},
        {"log10", [](double a, double) { return std::log10(a); }},
        {"exp", [](double a, double) { return a < -700 ? 0 : std::exp(a); }},
        {"sqrt", [](double a, double) { return std::sqrt(a); }},
        {"abs", [](double a, double) { return std::abs(a); }},
        {"floor", [](double a, double) { return std::floor(a); }},
        {"round", [](double a, double) { return std::floor(a + 0.5); }},
        {"missing", [](double a, double) { return toReal(std::isnan(a)); }},
        {"weekday", [](double a, double) { return flooredMod(std::floor(a) + 3, 7); }},
        {"month", [](double a, double) {
             if (std::isnan(a) || std::abs(a) > 1e7) return kMissing;
             const std::chrono::year_month_day date{std::chrono::sys_days(std::chrono::days(toInt(std::floor(a))))};
             return toReal(static_cast<unsigned>(date.month()));
         }}};
    return kOperations.at(name);
}

template <class Meaning>
Values byLevel(const Column& column, double ofMissing, const Meaning& meaning) {
    const Categories& categories = column.categories();
    Values meanings;
    for (const std::string& level : categories.levels) meanings.push_back(meaning(lowerCase(level)));
    Values values(categories.codes.size());
    std::ranges::transform(categories.codes, values.begin(),
                           [&](int code) { return code == kNoLabel ? ofMissing : meanings[code]; });
    return values;
}

/// The calls that take a column of text.
std::optional<Values> evaluateOnText(const Expression& call, const Table& table) {
    const Expression& subject = *call.subjectAndOther().first;
    const Expression& other = *call.subjectAndOther().second;
    if (subject.kind != Expression::Kind::Column) return std::nullopt;
    const Column& column = table.at(subject.name);
    if (column.type() != ColumnType::Text) return std::nullopt;
    if (call.name == "missing") return byLevel(column, 1, [](const std::string&) { return 0.0; });
    if (call.name == "weekday" || call.name == "month") {
        const Names& names = call.name == "month" ? monthNames() : weekdayNames();
        return byLevel(column, kMissing, [&](const std::string& level) {
            const auto found = std::ranges::find(names, level.substr(0, 3));
            return found == names.end() ? kMissing : toReal(found - names.begin() + (call.name == "month" ? 1 : 0));
        });
    }
    if ((call.name != "=" && call.name != "<>") || other.kind != Expression::Kind::Text) return std::nullopt;
    // A blank is not equal to any text, so a filter against one country keeps the rows that have none.
    const bool equal = call.name == "=";
    const std::string wanted = lowerCase(other.name);
    return byLevel(column, toReal(!equal),
                   [&](const std::string& level) { return toReal((level == wanted) == equal); });
}

}  // namespace

const Names& weekdayNames() {
    static const Names kNames = split("mon tue wed thu fri sat sun", ' ');
    return kNames;
}

const Names& monthNames() {
    static const Names kNames = split("jan feb mar apr may jun jul aug sep oct nov dec", ' ');
    return kNames;
}

double literalValue(const Expression& literal) {
    if (literal.kind == Expression::Kind::Number) return literal.number;
    if (const auto number = plainNumber(literal.name)) return *number;
    if (const auto date = readClearDate(literal.name)) return *date;
    throw InputError(
        phrase("'{}' stands where a number or a date is needed. Write dates as '2025-03-31', and compare text "
               "only with a column of text, by = or <>.",
               shortened(literal.name, 40)));
}

std::vector<double> evaluate(const Expression& expression, const Table& table) {
    if (expression.kind == Expression::Kind::Column) {
        const auto numbers = table.at(expression.name).numbers();
        return {numbers.begin(), numbers.end()};
    }
    Values values;
    if (expression.kind != Expression::Kind::Call) {
        values.assign(table.rowCount(), literalValue(expression));
        return values;
    }
    if (auto onText = evaluateOnText(expression, table)) return std::move(*onText);
    values = evaluate(expression.arguments[0], table);
    const Values second = expression.arguments.size() > 1 ? evaluate(expression.arguments[1], table) : values;
    if (expression.name == "if") {
        const Values otherwise = evaluate(expression.arguments[2], table);
        for (std::size_t row = 0; row < values.size(); ++row)
            values[row] = std::abs(values[row]) > 0 ? second[row] : otherwise[row];
        return values;
    }
    const auto operation = operationOf(expression.name);
    for (std::size_t row = 0; row < values.size(); ++row) {
        const double result = operation(values[row], second[row]);
        values[row] = std::isfinite(result) ? result : kMissing;
    }
    return values;
}

std::vector<bool> whereTrue(std::string_view formula, const Table& table) {
    std::vector<bool> holds;
    for (const double value : evaluate(parseFormula(formula), table)) holds.push_back(std::abs(value) > 0);
    return holds;
}

Column formulaColumn(const std::string& name, std::string_view formula, const Table& table) {
    const Expression expression = parseFormula(formula);
    if (expression.kind == Expression::Kind::Column) return table.at(expression.name).renamed(name);
    return Column::ofNumbers(name, evaluate(expression, table));
}

}  // namespace tessera
