#pragma once

#include <span>

#include "core/import/cell_spelling.h"
#include "core/query/query.h"

namespace tessera {

/// The few functions of text that cells are read with, in the query's dialect. Arguments are SQL, but for those of
/// type string_view, which become literals. None can fail, and each gives NULL for NULL.
class CellFunctions {
public:
    using Pairs = std::vector<std::pair<std::string, std::string>>;

    explicit CellFunctions(Query& query) : query_(query) {}

    template <class... Args>
    std::string let(fmt::format_string<Args...> sql, Args&&... args) {
        return query_.let(fmt::format(sql, std::forward<Args>(args)...));
    }
    /// NULL where `needed` is, without the cost of working it out.
    template <class... Args>
    std::string letWith(const std::string& needed, fmt::format_string<Args...> sql, Args&&... args) {
        return let("CASE WHEN {} IS NOT NULL THEN {} END", needed, fmt::format(sql, std::forward<Args>(args)...));
    }

    /// The whole text fits one of the patterns, which have * for any text and [...] for one of some characters.
    /// PostgreSQL keeps 32 expressions compiled, so a query is slow with more distinct lists than that.
    std::string matches(const std::string& text, const Names& patterns) const;
    std::string isOneOf(const std::string& text, std::span<const std::string_view> words) const;
    std::string isBeyondAscii(const std::string& text) const;
    /// From 1, or 0.
    std::string position(const std::string& text, const std::string& part) const;
    /// The value under the key, as text.
    std::string lookUp(const std::string& key, const Pairs& table) const;

    std::string trim(const std::string& text, std::string_view characters) const;
    std::string trimStart(const std::string& text, const std::string& characters) const;
    std::string trimEnd(const std::string& text, const std::string& characters) const;
    /// What stands before `rest`, with which the text ends.
    static std::string before(const std::string& text, const std::string& rest);
    /// Of ASCII letters alone, whatever the database's locale.
    std::string lower(const std::string& text) const;
    std::string without(const std::string& text, std::string_view characters) const;
    /// Each first of a pair, which lies beyond ASCII, by its second, in turn.
    std::string replace(const std::string& text, const Pairs& pairs);

    /// Of at most nine digits.
    std::string integer(const std::string& digits) const;
    std::string quotient(const std::string& whole, int divisor) const;
    /// Of a whole number, or of digits with at most a point.
    std::string real(const std::string& number) const;
    /// Of digits that may have an exponent too. NULL if they are too large.
    std::string finiteReal(const std::string& text) const;

    /// What tidied() gives, or NULL where that is a word for no value.
    std::string valueText(const std::string& text);

private:
    Query& query_;
};

}  // namespace tessera
