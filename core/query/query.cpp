#include "core/query/query.h"

#include <algorithm>
#include <charconv>
#include <cmath>

#include "core/base/error.h"
#include "core/base/types.h"

namespace tessera {
namespace {

/// A node's number stands between two of these until the query is written out. No UTF-8 text holds the byte.
constexpr char kMark = '\xFF';

std::string referenceTo(std::size_t node) { return fmt::format("{0}{1}{0}", kMark, node); }

/// Gives the text with each reference replaced.
template <class Spell>
std::string withReferences(std::string_view sql, const Spell& spell) {
    std::string text;
    for (std::size_t at = 0; (at = sql.find(kMark)) != std::string_view::npos;) {
        int node = 0;
        const char* const end = std::from_chars(sql.data() + at + 1, sql.data() + sql.size(), node).ptr;
        text.append(sql.substr(0, at)).append(spell(node));
        sql.remove_prefix(end + 1 - sql.data());
    }
    return text.append(sql);
}

Rows referencesIn(std::string_view sql) {
    Rows nodes;
    withReferences(sql, [&](int node) {
        nodes.push_back(node);
        return "";
    });
    return nodes;
}

std::string nameOfNode(int node) { return fmt::format("t{}", node); }

/// Qualified, since a table that is read beside them may have a column of the same name.
std::string spelt(std::string_view sql) {
    return withReferences(sql, [](int node) { return "s." + nameOfNode(node); });
}

std::string withoutMarks(std::string_view words) { return replaced(words, std::string(1, kMark), "?"); }

}  // namespace

Query::Query(Dialect dialect, std::string_view table) : dialect_(dialect), table_(tableName(table)) {}

std::string_view Query::pick(std::string_view postgres, std::string_view sqlite, std::string_view spark) const {
    return dialect_ == Dialect::Postgres ? postgres : dialect_ == Dialect::Sqlite ? sqlite : spark;
}

std::string Query::identifier(std::string_view name) const {
    const std::string quote(pick("\"", "\"", "`"));
    return quote + replaced(withoutMarks(name), quote, quote + quote) + quote;
}

std::string Query::tableName(std::string_view table) const {
    Names parts;
    for (const std::string& part : split(table, '.')) parts.push_back(identifier(part));
    if (parts.empty())
        throw InputError(phrase("The query needs a table to score."), "no-table", {{phrase("Name it"), "table"}});
    return join(parts, ".");
}

std::string Query::text(std::string_view words) const {
    const std::string safe = withoutMarks(words);
    // Spark reads backslashes as escapes, and ${...} as a variable.
    if (dialect_ == Dialect::Spark)
        return "'" + replaced(replaced(replaced(safe, "\\", "\\\\"), "'", "\\'"), "$", "\\u0024") + "'";
    const bool escapes = dialect_ == Dialect::Postgres && safe.find('\\') != std::string::npos;
    return (escapes ? "E'" : "'") + replaced(escapes ? replaced(safe, "\\", "\\\\") : safe, "'", "''") + "'";
}

std::string Query::number(double value) {
    if (!std::isfinite(value)) return "(0e0 + NULL)";
    std::string digits = fmt::format("{}", value);
    if (digits.find('e') == std::string::npos) digits += "e0";
    return std::signbit(value) ? "(" + digits + ")" : digits;
}

std::string Query::asText(const std::string& sql) const {
    return fmt::format("CAST({} AS {})", sql, pick("TEXT", "TEXT", "STRING"));
}

std::string Query::trimmed(const std::string& sql) const {
    return fmt::format("{}({}, {})", pick("BTRIM", "TRIM", "BTRIM"), sql,
                       pick(R"(E' \t\r\n\u00A0')", "CHAR(32, 9, 13, 10, 160)", R"(' \t\r\n\u00A0')"));
}

std::string Query::add(std::string sql, int layer) {
    const auto [entry, fresh] = known_.try_emplace({layer, sql}, referenceTo(nodes_.size()));
    if (fresh) nodes_.push_back({std::move(sql), layer});
    return entry->second;
}

std::string Query::column(std::string_view name) { return add("source." + identifier(name), floor_); }

std::string Query::let(const std::string& sql) {
    const Rows used = referencesIn(sql);
    if (used.size() == 1 && sql == referenceTo(used[0])) return sql;
    int layer = floor_;
    for (const auto node : used) layer = std::max(layer, nodes_[node].layer);
    return add(sql, layer + 1);
}

int Query::lastLayer() const { return nodes_.empty() ? 0 : std::ranges::max(nodes_, {}, &Node::layer).layer; }

Names Query::groupBy(const std::string& key, const Names& aggregates) {
    const std::string named = let(key);
    floor_ = lastLayer() + 1;
    turns_[floor_] = {fmt::format(" WHERE {0} IS NOT NULL GROUP BY {0}", named)};
    Names results;
    for (const std::string& aggregate : aggregates) results.push_back(add(aggregate, floor_));
    return results;
}

void Query::leftJoin(std::string_view table, std::string_view column, const std::string& key, bool ignoreCase) {
    // Either table's ids may have passed through a column of floats.
    const auto whole = [](const std::string& id) {
        return fmt::format("CASE WHEN {0} LIKE '%.0' THEN SUBSTR({0}, 1, LENGTH({0}) - 2) ELSE {0} END", id);
    };
    const std::string ours = let(whole(let(key)));
    const std::string theirs = whole(trimmed(asText("source." + identifier(column))));
    floor_ = lastLayer() + 1;
    // The offset makes SQLite work out the keys once and index them, and not compare every pair of rows.
    turns_[floor_] = {fmt::format(
        " LEFT JOIN (SELECT source.*, {}({}) AS tessera_key FROM {} AS source{}) AS source ON source.tessera_key = {}",
        ignoreCase ? "LOWER" : "", theirs, tableName(table), pick("", " LIMIT -1 OFFSET 0", ""), ours)};
}

std::string Query::select(const std::vector<std::pair<std::string, std::string>>& columns) {
    const int last = lastLayer();
    // The last layer that must hand each node on; negative for one that nothing needs.
    std::vector<int> neededUntil(nodes_.size(), -1);
    const auto need = [&](const std::string& sql, int layer) {
        for (const auto node : referencesIn(sql)) neededUntil[node] = std::max(neededUntil[node], layer - 1);
    };
    Names results;
    for (const auto& [name, sql] : columns) {
        need(sql, last + 1);
        results.push_back(spelt(sql) + " AS " + name);
    }
    for (const auto& [layer, turn] : turns_) need(turn.clause, layer);
    for (int node = countOf(nodes_) - 1; node >= 0; --node) {
        if (neededUntil[node] >= 0) need(nodes_[node].sql, nodes_[node].layer);
    }

    const std::size_t mostColumns = dialect_ == Dialect::Postgres ? 1664 : dialect_ == Dialect::Sqlite ? 2000 : 100'000;
    // The offset keeps the planner from copying each expression into all the places that use it.
    const std::string_view fence = pick(" OFFSET 0", " LIMIT -1 OFFSET 0", "");
    Names layers;
    std::string from = table_ + " AS source";
    for (int layer = 0; layer <= last; ++layer) {
        Names carried;
        Names computed;
        for (int node = 0; node < countOf(nodes_); ++node) {
            if (nodes_[node].layer > layer || neededUntil[node] < layer) continue;
            if (nodes_[node].layer < layer) carried.push_back(spelt(referenceTo(node)));
            if (nodes_[node].layer == layer) computed.push_back(spelt(nodes_[node].sql) + " AS " + nameOfNode(node));
        }
        const auto turn = turns_.find(layer);
        if (computed.empty() && turn == turns_.end()) continue;
        if (carried.size() + computed.size() > mostColumns) {
            throw InputError(phrase("The query would need {} columns at once, and this database allows {}. Segment on "
                                    "fewer columns, or score an export of the table with Tessera.",
                                    grouped(toReal(carried.size() + computed.size())), grouped(toReal(mostColumns))),
                             "query-too-wide");
        }
        if (!carried.empty()) computed.insert(computed.begin(), join(carried));
        const std::string name = fmt::format("tessera_{}", layers.size() + 1);
        layers.push_back(fmt::format("{} AS (SELECT\n  {}\nFROM {}{}{})", name, join(computed, ",\n  "), from,
                                     turn == turns_.end() ? "" : spelt(turn->second.clause), fence));
        from = name + " AS s";
    }
    Names names;
    for (const auto& entry : columns) names.push_back(entry.first);
    return fmt::format("SELECT {} FROM (WITH\n{}\nSELECT {}\nFROM {}) AS scored\n", join(names), join(layers, ",\n"),
                       join(results, ",\n  "), from);
}

}  // namespace tessera
