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
    /// A call's first argument, or its last if the first is text.
    const Expression& subject() const { return arguments[0].kind == Kind::Text ? arguments.back() : arguments[0]; }
    /// Those of a call's arguments that are text or numbers, as text in lower case.
    Names texts() const;
};

/// Throws InputError, naming the place of a mistake.
Expression parseFormula(std::string_view text);

/// A formula that is just this column.
std::string quotedColumn(std::string_view name);

/// A formula that is just this text.
std::string quotedText(std::string_view text);
/// The formula that is true where the column of text has one of the levels.
std::string isAmong(std::string_view column, const Names& levels);

/// A column for people to read: in brackets only if it needs them.
std::string neatColumn(std::string_view name);

/// A formula for people to read: without the marks around names, and without its care for blanks.
std::string formulaInWords(std::string_view formula);
std::string formulaInWords(const Expression& expression);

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
