#include "core/query/cell_sql.h"

#include <set>

#include "core/import/cell_value.h"
#include "core/query/cell_date_sql.h"
#include "core/query/cell_functions.h"
#include "core/query/cell_number_sql.h"

namespace tessera {
namespace {

/// A stored whole number has no ".0", as the importer spells it.
std::string storedAsText(const Query& query, const std::string& cell) {
    const std::string_view sql =
        query.pick("{1}",
                   "CASE WHEN TYPEOF({0}) = 'real' AND {0} = CAST({0} AS INTEGER) THEN CAST(CAST({0} AS INTEGER) AS "
                   "TEXT) ELSE {1} END",
                   "CASE WHEN TYPEOF({0}) IN ('double', 'float') AND TRY_CAST({1} AS DOUBLE) % 1 = 0 THEN "
                   "COALESCE(CAST(TRY_CAST(TRY_CAST({1} AS DOUBLE) AS BIGINT) AS STRING), {1}) ELSE {1} END");
    return fmt::format(fmt::runtime(sql), cell, query.asText(cell));
}

std::set<std::string> charactersBeyondAscii(std::string_view text) {
    Names characters = charactersOf(text);
    std::erase_if(characters, [](const std::string& character) { return character.size() == 1; });
    return {characters.begin(), characters.end()};
}

}  // namespace

std::string textInSql(Query& query, const std::string& cell) {
    CellFunctions sql(query);
    std::string text = query.let(query.trimmed(storedAsText(query, cell)));
    // The others cannot compose accents, which isLevelInSql() makes up for.
    if (query.dialect() == Dialect::Postgres) {
        text = sql.let("CASE WHEN {0} AND GETDATABASEENCODING() = 'UTF8' THEN NORMALIZE({1}, NFC) ELSE {1} END",
                       sql.isBeyondAscii(text), text);
    }
    text = sql.let("CASE WHEN NOT {} THEN {} ELSE '' END", sql.isOneOf(text, kMissingWords), text);
    // Ids that passed through a column of floats all end in ".0", which is dropped.
    const std::string pointZero =
        fmt::format("{} AND NOT {}", sql.matches(text, {"[0-9]*.0"}), sql.matches(text, {"*[^0-9]*.0"}));
    const std::string everywhere =
        sql.let("MIN(CASE WHEN {} THEN 1 WHEN {} <> '' AND NOT {} THEN 0 END) OVER ()", pointZero, text,
                sql.isOneOf(sql.lower(text), spelling::kMissingAmongValues));
    return sql.let("CASE WHEN {1} = 1 AND {2} THEN SUBSTR({0}, 1, LENGTH({0}) - 2) ELSE {0} END", text, everywhere,
                   pointZero);
}

std::string isLevelInSql(Query& query, const std::string& text, std::string_view level) {
    // Beyond ASCII, what LOWER does depends on the database and its locale. So the level's own letters are brought into
    // one form: small, and apart from their accents.
    const std::string small = lowerCase(composed(level));
    const std::string apart = decomposed(small);
    CellFunctions::Pairs pairs;
    for (const std::string& letter : charactersBeyondAscii(small + apart)) {
        for (const std::string& variant : std::set{letter, upperCase(letter)}) {
            if (variant != decomposed(letter)) pairs.emplace_back(variant, decomposed(letter));
        }
    }
    CellFunctions sql(query);
    return fmt::format("{} = {}", sql.lower(sql.replace(text, pairs)), query.text(asciiLowerCase(apart)));
}

SqlValues valuesInSql(Query& query, const std::string& cell, const ColumnFormat& format) {
    return isDate(format.cells) ? datesInSql(query, cell, format) : numbersInSql(query, cell, format);
}

}  // namespace tessera
