#include "core/query/cell_functions.h"

#include <algorithm>

#include "core/import/cell_value.h"

namespace tessera {
namespace {

std::string expressionOfPattern(std::string_view pattern) {
    std::string expression;
    bool inSet = false;
    for (const char c : pattern) {
        if (!inSet && c == '*') expression += '.';
        if (!inSet && (c == '.' || c == '+')) expression += '\\';
        expression += c;
        inSet = c == '[' || (inSet && c != ']');
    }
    return expression;
}

}  // namespace

std::string CellFunctions::matches(const std::string& text, const Names& patterns) const {
    Names choices;
    for (const std::string& pattern : patterns) {
        choices.push_back(query_.dialect() == Dialect::Sqlite ? text + " GLOB " + query_.text(pattern)
                                                              : expressionOfPattern(pattern));
    }
    if (query_.dialect() == Dialect::Sqlite) return "(" + join(choices, " OR ") + ")";
    if (query_.dialect() == Dialect::Postgres)
        return fmt::format("({} ~ {})", text, query_.text("^(?:" + join(choices, "|") + ")$"));
    return fmt::format("({} RLIKE {})", text, query_.text("(?s)\\A(?:" + join(choices, "|") + ")\\z"));
}

std::string CellFunctions::isOneOf(const std::string& text, std::span<const std::string_view> words) const {
    Names literals;
    for (const std::string_view word : words) literals.push_back(query_.text(word));
    return fmt::format("{} IN ({})", text, join(literals));
}

std::string CellFunctions::isBeyondAscii(const std::string& text) const {
    return fmt::format(
        fmt::runtime(query_.pick("OCTET_LENGTH({0}) > LENGTH({0})", "LENGTH(CAST({0} AS BLOB)) > LENGTH({0})",
                                 "OCTET_LENGTH({0}) > LENGTH({0})")),
        text);
}

std::string CellFunctions::position(const std::string& text, const std::string& part) const {
    return fmt::format("{}({}, {})", query_.pick("STRPOS", "INSTR", "INSTR"), text, part);
}

std::string CellFunctions::lookUp(const std::string& key, const Pairs& table) const {
    // PostgreSQL would compile a long CASE to machine code, once for each column.
    const bool json = query_.dialect() == Dialect::Postgres;
    Names entries;
    for (const auto& [from, to] : table) {
        entries.push_back(json ? fmt::format(R"("{}":"{}")", from, to)
                               : fmt::format("WHEN {} THEN {}", query_.text(from), query_.text(to)));
    }
    if (json) return fmt::format("(CAST({} AS JSONB) ->> {})", query_.text("{" + join(entries, ",") + "}"), key);
    return fmt::format("CASE {} {} END", key, join(entries, " "));
}

std::string CellFunctions::trim(const std::string& text, std::string_view characters) const {
    return fmt::format("{}({}, {})", query_.pick("BTRIM", "TRIM", "BTRIM"), text, query_.text(characters));
}

std::string CellFunctions::trimStart(const std::string& text, const std::string& characters) const {
    return query_.dialect() == Dialect::Spark ? fmt::format("TRIM(LEADING {} FROM {})", characters, text)
                                              : fmt::format("LTRIM({}, {})", text, characters);
}

std::string CellFunctions::trimEnd(const std::string& text, const std::string& characters) const {
    return query_.dialect() == Dialect::Spark ? fmt::format("TRIM(TRAILING {} FROM {})", characters, text)
                                              : fmt::format("RTRIM({}, {})", text, characters);
}

std::string CellFunctions::before(const std::string& text, const std::string& rest) {
    return fmt::format("SUBSTR({0}, 1, LENGTH({0}) - LENGTH({1}))", text, rest);
}

std::string CellFunctions::lower(const std::string& text) const {
    if (query_.dialect() == Dialect::Spark)
        return fmt::format("TRANSLATE({}, '{}', '{}')", text, upperCase(spelling::kLetters), spelling::kLetters);
    return fmt::format("LOWER({}{})", text, query_.pick(" COLLATE \"C\"", "", ""));
}

std::string CellFunctions::without(const std::string& text, std::string_view characters) const {
    if (query_.dialect() != Dialect::Sqlite) return fmt::format("TRANSLATE({}, {}, '')", text, query_.text(characters));
    std::string sql = text;
    for (const std::string& character : charactersOf(characters))
        sql = fmt::format("REPLACE({}, {}, '')", sql, query_.text(character));
    return sql;
}

std::string CellFunctions::replace(const std::string& text, const Pairs& pairs) {
    // SQLite's parser takes about 25 calls within each other.
    const std::size_t deepest = query_.dialect() == Dialect::Sqlite ? 14 : 100;
    std::string sql = text;
    for (std::size_t done = 0; done < pairs.size(); ++done) {
        if (done > 0 && done % deepest == 0)
            sql = let("CASE WHEN {} THEN {} ELSE {} END", isBeyondAscii(text), sql, text);
        sql = fmt::format("REPLACE({}, {}, {})", sql, query_.text(pairs[done].first), query_.text(pairs[done].second));
    }
    return sql;
}

std::string CellFunctions::integer(const std::string& digits) const {
    return fmt::format("{}({} AS INTEGER)", query_.pick("CAST", "CAST", "TRY_CAST"), digits);
}

std::string CellFunctions::quotient(const std::string& whole, int divisor) const {
    return fmt::format("(({}) {} {})", whole, query_.pick("/", "/", "DIV"), divisor);
}

std::string CellFunctions::real(const std::string& number) const {
    return fmt::format("{}({} AS {})", query_.pick("CAST", "CAST", "TRY_CAST"), number,
                       query_.pick("DOUBLE PRECISION", "REAL", "DOUBLE"));
}

std::string CellFunctions::finiteReal(const std::string& text) const {
    // PostgreSQL refuses what is too large or too small for a double, but its decimals hold both.
    const std::string_view sql = query_.pick(
        "CASE WHEN LENGTH({0}) < 300 AND STRPOS({0}, 'e') = 0 THEN {1} WHEN CAST({0} AS NUMERIC) < 2.5e-324 THEN 0 "
        "WHEN CAST({0} AS NUMERIC) <= 1.7976931348623158e308 THEN {1} END",
        "NULLIF({1}, 9e999)", "NULLIF({1}, CAST('Infinity' AS DOUBLE))");
    return fmt::format(fmt::runtime(sql), text, real(text));
}

std::string CellFunctions::valueText(const std::string& text) {
    // Nothing so long is a value, and patterns would be slow on it.
    const std::string bounded =
        let("CASE WHEN LENGTH({0}) > {1} THEN 'long' ELSE {0} END", query_.let(text), spelling::kLongestValue);
    Pairs twins;
    std::string written;
    std::string meant;
    for (const auto& twin : spelling::kTwinCharacters) {
        twins.emplace_back(twin.written, twin.meant);
        written += twin.written;
        meant += twin.meant;
    }
    const std::string narrow =
        query_.dialect() == Dialect::Sqlite
            ? replace(bounded, twins)
            : fmt::format("TRANSLATE({}, {}, {})", bounded, query_.text(written), query_.text(meant));
    const std::string tidy = letWith(
        bounded, "{}",
        query_.trimmed(fmt::format("CASE WHEN {} THEN {} ELSE {} END", isBeyondAscii(bounded), narrow, bounded)));
    return letWith(tidy, "CASE WHEN NOT ({1} OR {2}) THEN {0} END", tidy, isOneOf(tidy, kMissingWords),
                   isOneOf(lower(tidy), spelling::kMissingAmongValues));
}

}  // namespace tessera
