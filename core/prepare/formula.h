#pragma once

#include "core/table/table.h"

namespace tessera {

/// A parsed formula. It is a tree so that the same formula can be computed here and written as SQL.
struct Expression {
    enum class Kind : std::uint8_t { Number, Text, Column, Call };

    Kind kind = Kind::Number;
    double number = 0;
    /// The text, the column's name, or the function or operator.
    std::string name;
    std::vector<Expression> arguments;

    /// The columns that it reads.
    Names columns() const;
    /// A call's first and last argument, swapped if the first is text.
    std::pair<const Expression*, const Expression*> subjectAndOther() const {
        return arguments[0].kind == Kind::Text ? std::pair(&arguments.back(), arguments.data())
                                               : std::pair(arguments.data(), &arguments.back());
    }
};

/// Throws InputError, naming the place of a mistake.
Expression parseFormula(std::string_view text);

/// A formula that is just this column.
std::string quotedColumn(std::string_view name);

/// The same for people to read: in brackets only if it needs them.
std::string neatColumn(std::string_view name);

/// What a number, or a text that spells a number or a date, stands for.
double literalValue(const Expression& literal);

/// Where the user may give a column's name or a formula.
std::string asFormula(const Table& table, const std::string& nameOrFormula);

/// True is 1 and false is 0. As in SQL, what cannot be computed is missing, and so is what depends on it.
std::vector<double> evaluate(const Expression& expression, const Table& table);

/// For each row; what is missing is not true.
std::vector<bool> whereTrue(std::string_view formula, const Table& table);
/// A formula that is just a column keeps its type.
Column formulaColumn(const std::string& name, std::string_view formula, const Table& table);

/// Lower-case, three letters each: Monday first, and January first.
const Names& weekdayNames();
const Names& monthNames();

}  // namespace tessera
