#include "core/formula/formula.h"

#include <algorithm>
#include <cmath>

#include "core/base/error.h"
#include "core/base/parallel.h"
#include "core/formula/functions.h"
#include "core/import/cell_value.h"

namespace tessera {
namespace {

using Values = std::vector<double>;

/// Few enough rows for every step of a formula to stay in the cache.
constexpr Index kFormulaBlock = 2048;

/// Computes a formula for the rows from `first` on.
using Computation = std::function<void(Index first, std::span<double> values)>;

Computation compiled(const Expression& expression, const Table& table);

template <class Meaning>
Computation byLevel(const Column& column, double ofMissing, const Meaning& meaning) {
    const Categories& categories = column.categories();
    Values meanings{ofMissing};
    for (const std::string& level : categories.levels) meanings.push_back(meaning(lowerCase(level)));
    return
        [codes = std::span(categories.codes), meanings = std::move(meanings)](Index first, std::span<double> values) {
            std::ranges::transform(codes.subspan(first, values.size()), values.begin(),
                                   [&](int code) { return meanings[code - kNoLabel]; });
        };
}

/// The calls that take a column of text.
std::optional<Computation> compiledOnText(const Expression& call, const Table& table) {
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

Computation compiledAmong(std::vector<Computation> arguments) {
    return [arguments = std::move(arguments), either = functionNamed("or")->compute,
            equal = functionNamed("=")->compute](Index first, std::span<double> found) {
        Values subject(found.size());
        Values candidate(found.size());
        arguments[0](first, subject);
        std::ranges::fill(found, 0);
        for (const Computation& argument : std::span(arguments).subspan(1)) {
            argument(first, candidate);
            equal(candidate, subject, subject);
            either(found, candidate, candidate);
        }
    };
}

Computation compiled(const Expression& expression, const Table& table) {
    if (expression.kind == Expression::Kind::Column) {
        return [numbers = table.at(expression.name).numbers()](Index first, std::span<double> values) {
            std::ranges::copy(numbers.subspan(first, values.size()), values.begin());
        };
    }
    if (expression.kind != Expression::Kind::Call)
        return
            [value = literalValue(expression)](Index, std::span<double> values) { std::ranges::fill(values, value); };
    if (auto onText = compiledOnText(expression, table)) return std::move(*onText);
    std::vector<Computation> arguments;
    arguments.reserve(expression.arguments.size());
    for (const Expression& argument : expression.arguments) arguments.push_back(compiled(argument, table));
    if (expression.name == "in") return compiledAmong(std::move(arguments));
    return [arguments = std::move(arguments), compute = functionNamed(expression.name)->compute](
               Index first, std::span<double> values) {
        const std::size_t rows = values.size();
        Values others((arguments.size() - 1) * rows);
        arguments[0](first, values);
        for (std::size_t place = 1; place < arguments.size(); ++place)
            arguments[place](first, std::span(others).subspan((place - 1) * rows, rows));
        const std::span<const double> rest = others.empty() ? values : others;
        compute(values, rest.first(rows), rest.last(rows));
    };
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
    const Computation compute = compiled(expression, table);
    Values values(table.rowCount());
    forBlocks(table.rowCount(), kFormulaBlock, {},
              [&](Index begin, Index end) { compute(begin, std::span(values).subspan(begin, end - begin)); });
    return values;
}

std::vector<bool> whereTrue(std::string_view formula, const Table& table) {
    const Computation compute = compiled(parseFormula(formula), table);
    std::vector<char> holds(table.rowCount());
    forBlocks(table.rowCount(), kFormulaBlock, {}, [&](Index begin, Index end) {
        Values values(end - begin);
        compute(begin, values);
        std::ranges::transform(values, holds.begin() + begin, [](double value) { return std::abs(value) > 0; });
    });
    return {holds.begin(), holds.end()};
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
