#include <algorithm>
#include <array>
#include <charconv>
#include <map>

#include "core/base/error.h"
#include "core/base/limits.h"
#include "core/prepare/formula.h"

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
    struct Operator {
        std::string_view spelling;
        std::string_view name;
        int precedence = 0;
    };

    [[noreturn]] void fail(const std::string& cause) const {
        throw InputError(phrase("The formula \"{}\" cannot be read: {}.", shortened(text_, 120), cause));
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
        Expression left = take("not") || take("!") ? callOf("not", binary(2))
                          : take("-")              ? callOf("neg", binary(5))
                                                   : operand();
        while (true) {
            const auto* const found = std::ranges::find_if(
                kOperators, [&](const Operator& o) { return o.precedence >= lowest && take(o.spelling); });
            if (found == kOperators.end()) break;
            left = callOf(std::string(found->name), std::move(left));
            left.arguments.push_back(binary(found->precedence + (found->name == "^" ? 0 : 1)));
        }
        --depth_;
        return left;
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
        static const std::map<std::string, int> kArities{{"ln", 1},      {"log10", 1},     {"exp", 1},   {"sqrt", 1},
                                                         {"abs", 1},     {"floor", 1},     {"round", 1}, {"missing", 1},
                                                         {"weekday", 1}, {"month", 1},     {"min", 2},   {"max", 2},
                                                         {"mod", 2},     {"ifmissing", 2}, {"if", 3}};
        if (!kArities.contains(name)) {
            Names known;
            for (const auto& entry : kArities) known.push_back(entry.first);
            fail(phrase("there is no function {}; use {}", name, join(known)));
        }
        Expression result = callOf(name, binary(0));
        while (take(",")) result.arguments.push_back(binary(0));
        if (!take(")")) fail(phrase("a closing {} is missing", ')'));
        if (countOf(result.arguments) != kArities.at(name)) fail(phrase("{} takes {} values", name, kArities.at(name)));
        return result;
    }

    std::string_view text_;
    std::string_view rest_;
    int depth_ = 0;
};

}  // namespace

Names Expression::columns() const {
    Names names;
    if (kind == Kind::Column) names.push_back(name);
    for (const Expression& argument : arguments) std::ranges::copy(argument.columns(), std::back_inserter(names));
    return names;
}

Expression parseFormula(std::string_view text) {
    if (std::ssize(text) > limits::kFormulaLength) {
        throw InputError(
            phrase("A formula is longer than the limit of {} characters.", grouped(limits::kFormulaLength)));
    }
    return FormulaParser(text).whole();
}

std::string quotedColumn(std::string_view name) { return "[" + replaced(name, "]", "]]") + "]"; }

std::string neatColumn(std::string_view name) {
    return std::ranges::all_of(name, isNameByte) && name[0] > '9' ? std::string(name) : quotedColumn(name);
}

std::string asFormula(const Table& table, const std::string& nameOrFormula) {
    const bool isName =
        table.find(nameOrFormula) != nullptr || nameOrFormula.find_first_of("+-*/^()[<>=") == std::string::npos;
    return isName && !plainNumber(nameOrFormula) ? quotedColumn(table.at(nameOrFormula).name()) : nameOrFormula;
}

}  // namespace tessera
