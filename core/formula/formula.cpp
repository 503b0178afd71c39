#include "core/formula/formula.h"

#include <algorithm>
#include <cmath>

#include "core/base/error.h"
#include "core/formula/functions.h"
#include "core/import/cell_value.h"

namespace tessera {
namespace {

using Values = std::vector<double>;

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
    const Expression& subject = call.subject();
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
    const Names wanted = call.texts();
    const bool equal = call.name == "=" || call.name == "in";
    if ((!equal && call.name != "<>") || wanted.size() + 1 != call.arguments.size()) return std::nullopt;
    // A blank is equal to no text but '', so a filter against one country keeps the rows that have none.
    const auto meaning = [&](const std::string& level) {
        return toReal((std::ranges::count(wanted, level) > 0) == equal);
    };
    return byLevel(column, meaning(""), meaning);
}

Values evaluateAmong(const Expression& call, const Table& table) {
    const Values subject = evaluate(call.arguments[0], table);
    Values found(subject.size());
    const auto either = functionNamed("or")->compute;
    const auto equal = functionNamed("=")->compute;
    for (std::size_t i = 1; i < call.arguments.size(); ++i) {
        const Values candidate = evaluate(call.arguments[i], table);
        for (std::size_t row = 0; row < found.size(); ++row)
            found[row] = either(found[row], equal(subject[row], candidate[row], 0), 0);
    }
    return found;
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
               "only with a column of text, by =, <> or in.",
               shortened(literal.name, 40)),
        "bad-formula");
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
    if (expression.name == "in") return evaluateAmong(expression, table);
    const auto& arguments = expression.arguments;
    values = evaluate(arguments[0], table);
    const Values second = arguments.size() > 1 ? evaluate(arguments[1], table) : Values();
    const Values third = arguments.size() > 2 ? evaluate(arguments[2], table) : Values();
    const auto compute = functionNamed(expression.name)->compute;
    for (std::size_t row = 0; row < values.size(); ++row) {
        const double result = compute(values[row], second.empty() ? 0 : second[row], third.empty() ? 0 : third[row]);
        values[row] = std::isfinite(result) ? result : kMissing;
    }
    return values;
}

std::vector<bool> whereTrue(std::string_view formula, const Table& table) {
    std::vector<bool> holds;
    holds.reserve(table.rowCount());
    for (const double value : evaluate(parseFormula(formula), table)) holds.push_back(std::abs(value) > 0);
    return holds;
}

Column formulaColumn(const std::string& name, std::string_view formula, const Table& table) {
    const Expression expression = parseFormula(formula);
    if (expression.kind == Expression::Kind::Column) {
        const Column& column = table.at(expression.name);
        // Under its own name, which the answer must use.
        if (!column.spelling().ambiguity.empty()) throw column.question();
        return column.renamed(name);
    }
    return Column::ofNumbers(name, evaluate(expression, table));
}

}  // namespace tessera
