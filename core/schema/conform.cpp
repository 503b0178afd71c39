#include "core/schema/conform.h"

#include <algorithm>
#include <cmath>

#include "core/base/labels.h"
#include "core/import/cell_value.h"
#include "core/query/cell_sql.h"
#include "core/table/dictionary.h"
#include "core/table/vocabulary.h"

namespace tessera {
namespace {

/// Each level respelt; those that become equal are one, and those that become empty are missing.
template <class Respell>
Column respelt(const std::string& name, const Categories& categories, const Respell& respell, Spelling spelling = {}) {
    Dictionary known;
    Labels codes;
    Names levels;
    for (const std::string& level : categories.levels) {
        std::string text = respell(level);
        codes.push_back(text.empty() ? kNoLabel : known.add(text));
        if (known.size() > countOf(levels)) levels.push_back(std::move(text));
    }
    return Column::ofCategories(name, {renumbered(categories.codes, codes), std::move(levels)}, std::move(spelling));
}

/// The ways in which files and databases say no (0) or yes (1).
Names spellingsOf(int answer) {
    Names words = wordsFor(answer == 1 ? Term::Yes : Term::No);
    std::erase_if(words, [](const std::string& word) { return (word[0] & 0x80) != 0; });
    words.push_back(std::to_string(answer));
    return words;
}

std::optional<int> answerIn(const std::string& cell) {
    static const std::array kSpellings{spellingsOf(0), spellingsOf(1)};
    for (const int answer : {0, 1}) {
        if (std::ranges::count(kSpellings[answer], asciiLowerCase(cell)) > 0) return answer;
    }
    return std::nullopt;
}

std::string isOneOf(const std::string& text, const Names& words, const Query& query) {
    Names quoted;
    for (const std::string& word : words) quoted.push_back(query.text(word));
    return fmt::format("LOWER({}) IN ({})", text, join(quoted));
}

Column conformedText(const Column& column, const ColumnSchema& schema) {
    if (schema.missingWords.empty() && schema.noAndYes.empty()) return column;
    const auto respell = [&](const std::string& level) {
        if (std::ranges::count(schema.missingWords, lowerCase(level)) > 0) return std::string();
        const auto answer = schema.noAndYes.empty() ? std::nullopt : answerIn(level);
        return answer ? schema.noAndYes[*answer] : level;
    };
    return respelt(column.name(), column.categories(), respell, column.spelling());
}

/// The column, and a flag for each of its states.
std::vector<Column> conformedValues(const Column& column, const ColumnSchema& schema) {
    Spelling spelling = column.spelling();
    const bool hasWords = !spelling.badRows.empty() && (!schema.states.empty() || !schema.noAndYes.empty());
    std::vector<std::vector<double>> flags(schema.states.size());
    for (std::vector<double>& flag : flags) flag.resize(column.size());
    std::vector<Column> columns{column};
    if (hasWords || !schema.missingCodes.empty()) {
        std::vector<double> values(column.numbers().begin(), column.numbers().end());
        for (const double code : schema.missingCodes) {
            const bool date = column.type() == ColumnType::Date;
            std::ranges::replace_if(
                values, [&](double value) { return (date ? std::floor(value) : value) == code; }, kMissing);
        }
        std::erase_if(spelling.badRows, [&](int row) {
            if (!hasWords) return false;
            const std::string word = lowerCase(column.original(row));
            const auto state = std::ranges::find(schema.states, word, &State::word);
            if (state != schema.states.end()) flags[state - schema.states.begin()][row] = 1;
            if (const auto answer = schema.noAndYes.empty() ? std::nullopt : answerIn(word)) values[row] = *answer;
            return state != schema.states.end() || !std::isnan(values[row]);
        });
        columns[0] = Column::ofNumbers(column.name(), std::move(values), column.type(), std::move(spelling));
    }
    for (std::size_t s = 0; s < flags.size(); ++s)
        columns.push_back(Column::ofNumbers(schema.flagOf(schema.states[s]), std::move(flags[s])));
    return columns;
}

Column currenciesOf(const Column& column, const ColumnSchema& schema) {
    const Names& units = column.spelling().units;
    if (units.size() > 1)
        return respelt(schema.currencyColumn(), column.originals(),
                       [](const std::string& cell) { return std::string(currencyOf(cell)); });
    return Column::ofCategories(schema.currencyColumn(), {Labels(column.size(), units.empty() ? kNoLabel : 0), units});
}

/// Such as 6.12346E+12.
bool isRoundedId(const std::string& id) {
    const std::size_t exponent =
        id.size() > 6 && (id[1] == '.' || id[1] == ',') ? asciiLowerCase(id).find("e+") : std::string::npos;
    return exponent != std::string::npos && plainNumber(replaced(id, ",", ".")) &&
           plainNumber(id.substr(exponent + 2)) > toReal(exponent - 2);
}

}  // namespace

Table conformed(const Table& table, const Schema& schema) {
    std::vector<Column> columns;
    std::vector<Column> currencies;
    for (const Column& column : table.columns()) {
        const ColumnSchema* own = schema.find(column.name());
        const bool replays = own != nullptr && !own->derived && !own->identifies && own->type() == column.type();
        if (replays && column.type() == ColumnType::Text) {
            columns.push_back(conformedText(column, *own));
        } else if (replays && column.holdsValues()) {
            std::ranges::move(conformedValues(column, *own), std::back_inserter(columns));
        } else {
            columns.push_back(column);
        }
        if (replays && own->bearsCurrency()) currencies.push_back(currenciesOf(column, *own));
    }
    std::ranges::move(currencies, std::back_inserter(columns));
    return Table(std::move(columns));
}

std::string conformInSql(const ColumnSchema& column, Query& query, SqlScope& scope, const std::string& header) {
    const std::string cell = query.column(header.empty() ? column.name : header);
    const std::string text = textInSql(query, cell);
    const bool isText = column.type() == ColumnType::Text;
    const SqlValues read = isText ? SqlValues{text} : valuesInSql(query, cell, column.format);
    if (column.identifies) {
        scope.define(column.name, {read.value, column.type(), cell});
        return {};
    }
    std::string cases;
    Names understood;
    for (const std::string& word : isText ? column.missingWords : Names())
        cases += fmt::format(" WHEN {} THEN ''", isLevelInSql(query, text, word));
    for (const double code : column.missingCodes) {
        cases += fmt::format(" WHEN {}({}) = {} THEN NULL", column.type() == ColumnType::Date ? "FLOOR" : "",
                             read.value, Query::number(code));
    }
    for (int answer = 0; answer < countOf(column.noAndYes); ++answer) {
        understood.push_back(isOneOf(text, spellingsOf(answer), query));
        cases += fmt::format(" WHEN {} THEN {}", understood.back(),
                             isText ? query.text(column.noAndYes[answer]) : Query::number(answer));
    }
    for (const State& state : column.states) {
        understood.push_back(isLevelInSql(query, text, state.word));
        scope.define(column.flagOf(state),
                     {query.let(fmt::format("CASE WHEN {} THEN 1e0 ELSE 0e0 END", understood.back()))});
    }
    scope.define(column.name,
                 {cases.empty() ? read.value : query.let(fmt::format("CASE{} ELSE {} END", cases, read.value)),
                  column.type(), cell});
    if (column.bearsCurrency())
        scope.define(column.currencyColumn(),
                     {query.let(fmt::format("COALESCE({}, '')", read.currency)), ColumnType::Text});
    if (isText) return {};
    return understood.empty() ? read.unreadable
                              : fmt::format("({}) AND NOT ({})", read.unreadable, join(understood, " OR "));
}

Column keysOf(const Column& column, const ColumnSchema* schema) {
    Column ids = column.asIds();
    if (ids.type() == ColumnType::Text) {
        const Names& levels = ids.categories().levels;
        if (const auto rounded = std::ranges::find_if(levels, isRoundedId); rounded != levels.end()) {
            throw InputError(phrase("A spreadsheet has destroyed the ids in \"{}\": it rounded them to scientific "
                                    "notation, such as {}, "
                                    "so different ones can no longer be told apart. Export the file again, without "
                                    "saving it from a spreadsheet.",
                                    column.name(), *rounded),
                             "rounded-ids");
        }
    }
    if (!schema || (!schema->ignoresCase && schema->missingWords.empty())) return ids;
    const bool numbered = schema->type() == ColumnType::Number;
    const auto respell = [&](const std::string& id) {
        const std::string lower = asciiLowerCase(id);
        const bool nobody = std::ranges::binary_search(schema->missingWords, lower) ||
                            (numbered && id.find_first_of("0123456789") == std::string::npos);
        return nobody ? std::string() : schema->ignoresCase ? lower : id;
    };
    const bool unchanged =
        std::ranges::all_of(ids.categories().levels, [&](const std::string& id) { return respell(id) == id; });
    return unchanged ? ids : respelt(ids.name(), ids.categories(), respell);
}

std::string keysInSql(const SqlScope::Value& column, const ColumnSchema* schema, Query& query, SqlScope& scope) {
    const std::string id = scope.asId(column);
    Names nobody{id + " = ''"};
    if (schema && !schema->missingWords.empty()) {
        Names words = schema->missingWords;
        // A column of floats spells its zero as 0.0.
        for (const std::string& word : schema->missingWords) {
            if (plainNumber(word)) words.push_back(word + ".0");
        }
        nobody.push_back(isOneOf(id, words, query));
        if (schema->type() == ColumnType::Number)
            nobody.push_back(id + std::string(query.pick(" !~ '[0-9]'", " NOT GLOB '*[0-9]*'", " NOT RLIKE '[0-9]'")));
    }
    return query.let(fmt::format("CASE WHEN {} THEN NULL ELSE {}({}) END", join(nobody, " OR "),
                                 schema && schema->ignoresCase ? "LOWER" : "", id));
}

}  // namespace tessera
