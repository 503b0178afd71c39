#include <algorithm>
#include <cmath>

#include "core/base/labels.h"
#include "core/base/statistics.h"
#include "core/schema/guess.h"
#include "core/schema/relations.h"

namespace tessera {
namespace {

/// Higher for a likelier measure of worth; 0 for none.
int worthLikeness(const Words& name) {
    if (!name.hasAny({Term::Revenue, Term::Amount}) ||
        name.hasAny({Term::Rate, Term::Count, Term::Charge, Term::Refund, Term::Reversed, Term::Measure}))
        return 0;
    return (name.has(Term::Revenue) ? 2 : 1) + (name.hasAny({Term::Total, Term::Net}) ? 2 : 0);
}

std::string moneyWordOf(const std::string& name) {
    const Words words(name);
    return *std::ranges::find_if(words.all(), [&](const std::string& word) {
        return &word == &words.all().back() || Words(word).hasAny({Term::Revenue, Term::Amount});
    });
}

bool isSumOfOthers(const Column& whole, const Table& family) {
    std::vector<double> rest(whole.numbers().begin(), whole.numbers().end());
    for (const Column& part : family.columns()) {
        if (part.name() == whole.name()) continue;
        for (Index row = 0; row < whole.size(); ++row) rest[row] -= part.isMissing(row) ? 0 : part.numbers()[row];
    }
    // Each part may be rounded to a whole unit.
    const auto misses =
        std::ranges::count_if(rest, [&](double left) { return std::abs(left) > toReal(family.columns().size()) / 2; });
    return 50 * misses <= whole.size();
}

/// The same money seen twice: in another currency, before and after tax, or over a period within a longer one.
bool overlap(const Column& a, const Column& b) {
    constexpr double kProportional = 0.999;
    if (correlationOf(a.numbers(), b.numbers()) > kProportional) return true;
    const auto namesAnExtent = [](const Column& column) {
        return Words(column.name()).hasAny({Term::Elapsed, Term::Net, Term::Year, Term::Until}) ||
               column.name().find_first_of("0123456789") != std::string::npos;
    };
    std::array<Index, 2> above{};
    for (Index row = 0; row < a.size(); ++row)
        above = {above[0] + toInt(a.numbers()[row] > b.numbers()[row]),
                 above[1] + toInt(a.numbers()[row] < b.numbers()[row])};
    return (namesAnExtent(a) || namesAnExtent(b)) && 100 * std::ranges::min(above) <= a.size();
}

}  // namespace

Names guessValueColumns(const Table& table, const Names& candidates) {
    std::vector<int> likeness;
    for (const std::string& name : candidates) likeness.push_back(worthLikeness(Words(name)));
    const int first = argMax(std::ssize(candidates), [&](int c) { return likeness[c]; });
    if (candidates.empty() || likeness[first] == 0) return {};
    Names family;
    for (int c = 0; c < countOf(candidates); ++c) {
        if (likeness[c] == likeness[first] && moneyWordOf(candidates[c]) == moneyWordOf(candidates[first]) &&
            table.at(candidates[c]).holdsValues())
            family.push_back(candidates[c]);
    }
    constexpr std::size_t kMostParts = 36;
    constexpr Index kComparedRows = 5000;
    if (family.size() < 2 || family.size() > kMostParts) return {candidates[first]};
    const Table parts = headOf(table.select(family), kComparedRows);
    const auto& columns = parts.columns();
    for (const Column& column : columns) {
        if (isSumOfOthers(column, parts)) return {column.name()};
    }
    for (std::size_t a = 0; a < columns.size(); ++a) {
        if (std::ranges::none_of(std::span(columns).first(a), [&](const Column& b) { return overlap(columns[a], b); }))
            continue;
        return {family[argMax(std::ssize(family), [&](int c) {
            return std::pair(Words(family[c]).has(Term::Net), sumOf(columns[c].numbers()));
        })]};
    }
    return family;
}

}  // namespace tessera
