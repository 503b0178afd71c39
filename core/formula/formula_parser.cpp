#include <algorithm>
#include <array>
#include <charconv>

#include "core/base/error.h"
#include "core/base/limits.h"
#include "core/formula/formula.h"
#include "core/formula/functions.h"

namespace tessera {
namespace {

bool isNameByte(char c) {
    return c == '_' || c == '.' || (c & 0x80) != 0 || (c >= '0' && c <= '9') ||
           ((c | 0x20) >= 'a' && (c | 0x20) <= 'z');
}

Expression callOf(std::string name, Expression first) {
    Expression call{.kind = Expression::Kind::Call, .name = std::move(name)};
    call.arguments.push_back(std::move(first));
    return call;
}

class FormulaParser {
public:
    explicit FormulaParser(std::string_view text) : text_(text), rest_(trimmed(text)) {}

    Expression whole() {
        Expression expression = binary(0);
        if (!rest_.empty())
            fail(phrase("an operator is missing before \"{}\"; put a name with spaces in [brackets]",
                        shortened(rest_, 20)));
        return expression;
    }

private:
    static constexpr int kComparison = 2;

    struct Operator {
        std::string_view spelling;
        std::string_view name;
        int precedence = 0;
    };

    [[noreturn]] void fail(const std::string& cause) const {
        throw InputError(phrase("The formula \"{}\" cannot be read: {}.", shortened(text_, 120), cause), "bad-formula");
    }

    bool take(std::string_view token) {
        if (lowerCase(rest_.substr(0, token.size())) != token) return false;
        if (isNameByte(token[0]) && rest_.size() > token.size() && isNameByte(rest_[token.size()])) return false;
        rest_ = trimmed(rest_.substr(token.size()));
        return true;
    }

    Expression binary(int lowest) {
        static constexpr std::array<Operator, 17> kOperators{{{"or", "or", 0},
                                                              {"||", "or", 0},
                                                              {"and", "and", 1},
                                                              {"&&", "and", 1},
                                                              {"<=", "<=", 2},
                                                              {">=", ">=", 2},
                                                              {"<>", "<>", 2},
                                                              {"!=", "<>", 2},
                                                              {"==", "=", 2},
                                                              {"=", "=", 2},
                                                              {"<", "<", 2},
                                                              {">", ">", 2},
                                                              {"+", "+", 3},
                                                              {"-", "-", 3},
                                                              {"*", "*", 4},
                                                              {"/", "/", 4},
                                                              {"^", "^", 5}}};
        if (++depth_ > 100) fail(phrase("it nests too deeply"));
        Expression left = take("not") || take("!") ? callOf("not", binary(kComparison))
                          : take("-")              ? callOf("neg", binary(5))
                                                   : operand();
        while (true) {
            if (lowest <= kComparison && takeList(left)) continue;
            const auto* const found = std::ranges::find_if(
                kOperators, [&](const Operator& o) { return o.precedence >= lowest && take(o.spelling); });
            if (found == kOperators.end()) break;
            left = callOf(std::string(found->name), std::move(left));
            left.arguments.push_back(binary(found->precedence + (found->name == "^" ? 0 : 1)));
        }
        --depth_;
        return left;
    }

    /// `in (...)` or `not in (...)`, which becomes a call on the subject.
    bool takeList(Expression& subject) {
        const std::string_view before = rest_;
        const bool negated = take("not");
        if (!take("in")) {
            rest_ = before;
            return false;
        }
        if (!take("(")) fail(phrase("a list in (brackets) is missing after in"));
        subject = callOf("in", std::move(subject));
        takeArguments(subject);
        if (negated) subject = callOf("not", std::move(subject));
        return true;
    }

    /// Up to and with the closing bracket.
    void takeArguments(Expression& call) {
        call.arguments.push_back(binary(0));
        while (take(",")) call.arguments.push_back(binary(0));
        if (!take(")")) fail(phrase("a closing {} is missing", ')'));
    }

    /// A doubled closing mark stands for itself.
    std::string enclosed(char closing) {
        std::string text;
        for (std::size_t i = 1; i < rest_.size(); ++i) {
            const bool isMark = rest_[i] == closing;
            if (isMark) ++i;
            if (isMark && !rest_.substr(i).starts_with(closing)) {
                rest_ = trimmed(rest_.substr(i));
                return text;
            }
            text += rest_[i];
        }
        fail(phrase("a closing {} is missing", closing));
    }

    Expression operand() {
        if (rest_.empty()) fail(phrase("it ends too early"));
        if (take("(")) {
            Expression inner = binary(0);
            if (!take(")")) fail(phrase("a closing {} is missing", ')'));
            return inner;
        }
        if (rest_[0] == '[') return {.kind = Expression::Kind::Column, .name = enclosed(']')};
        if (rest_[0] == '\'' || rest_[0] == '"') return {.kind = Expression::Kind::Text, .name = enclosed(rest_[0])};
        if (take("null")) return {.number = kMissing};
        double number = 0;
        const auto parsed = std::from_chars(rest_.data(), rest_.data() + rest_.size(), number);
        const std::string_view after = rest_.substr(parsed.ptr - rest_.data());
        if (rest_[0] <= '9' && parsed.ec == std::errc() && (after.empty() || !isNameByte(after[0]))) {
            rest_ = trimmed(after);
            return {.number = number};
        }
        const std::string name(rest_.begin(), std::ranges::find_if_not(rest_, isNameByte));
        if (name.empty()) fail(phrase("a value is missing before \"{}\"", shortened(rest_, 20)));
        rest_ = trimmed(rest_.substr(name.size()));
        return take("(") ? call(lowerCase(name)) : Expression{.kind = Expression::Kind::Column, .name = name};
    }

    Expression call(const std::string& name) {
        const Function* function = functionNamed(name);
        if (!function || function->isOperator) {
            Names known;
            for (const Function& entry : functions()) {
                if (!entry.isOperator) known.emplace_back(entry.name);
            }
            fail(phrase("there is no function {}; use {}", name, join(known)));
        }
        Expression result{.kind = Expression::Kind::Call, .name = name};
        takeArguments(result);
        if (countOf(result.arguments) != function->arity) fail(phrase("{} takes {} values", name, function->arity));
        return result;
    }

    std::string_view text_;
    std::string_view rest_;
    int depth_ = 0;
};

std::string inWords(const Expression& expression, bool bracketsSums) {
    if (expression.kind == Expression::Kind::Number) return fmt::format("{}", expression.number);
    if (expression.kind != Expression::Kind::Call)
        return expression.kind == Expression::Kind::Text ? quotedText(expression.name) : expression.name;
    const std::string& name = expression.name;
    if (name == "ifmissing") return inWords(expression.arguments[0], bracketsSums);
    const Function* function = functionNamed(name);
    const bool infix = function != nullptr && function->isOperator && function->arity == 2;
    const bool product = name == "*" || name == "/" || name == "^";
    Names parts;
    for (const Expression& argument : expression.arguments)
        parts.push_back(inWords(argument, product || (name == "-" && !parts.empty())));
    if (!infix) return fmt::format("{}({})", name == "neg" ? "-" : name, join(parts));
    const std::string text = join(parts, " " + (name == "*" ? "×" : name) + " ");
    return bracketsSums && name != "*" ? "(" + text + ")" : text;
}

}  // namespace

Names Expression::columns() const {
    Names names;
    if (kind == Kind::Column) names.push_back(name);
    for (const Expression& argument : arguments) std::ranges::copy(argument.columns(), std::back_inserter(names));
    return names;
}

Names Expression::texts() const {
    Names found;
    for (const Expression& argument : arguments) {
        if (argument.kind == Kind::Text) found.push_back(lowerCase(composed(argument.name)));
        if (argument.kind == Kind::Number) found.push_back(fmt::format("{}", argument.number));
    }
    return found;
}

Expression parseFormula(std::string_view text) {
    if (std::ssize(text) > limits::kFormulaLength) {
        throw InputError(
            phrase("A formula is longer than the limit of {} characters.", grouped(limits::kFormulaLength)), "limit");
    }
    return FormulaParser(text).whole();
}

std::string quotedColumn(std::string_view name) { return "[" + replaced(name, "]", "]]") + "]"; }

std::string quotedText(std::string_view text) { return "'" + replaced(text, "'", "''") + "'"; }

std::string isAmong(std::string_view column, const Names& levels) {
    Names quoted;
    for (const std::string& level : levels) quoted.push_back(quotedText(level));
    return fmt::format("({} in ({}))", quotedColumn(column), join(quoted, ","));
}

std::string neatColumn(std::string_view name) {
    return std::ranges::all_of(name, isNameByte) && name[0] > '9' ? std::string(name) : quotedColumn(name);
}

std::string formulaInWords(std::string_view formula) { return formulaInWords(parseFormula(formula)); }

std::string formulaInWords(const Expression& expression) { return inWords(expression, false); }

std::string asFormula(const Table& table, const std::string& nameOrFormula) {
    const bool isName =
        table.find(nameOrFormula) != nullptr || nameOrFormula.find_first_of("+-*/^()[<>=") == std::string::npos;
    return isName && !plainNumber(nameOrFormula) ? quotedColumn(table.at(nameOrFormula).name()) : nameOrFormula;
}

}  // namespace tessera
