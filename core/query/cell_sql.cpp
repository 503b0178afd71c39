#include "core/query/cell_sql.h"

#include <set>

#include "core/import/cell_value.h"

namespace tessera {

std::string textInSql(Query& query, const std::string& cell) {
    Names blanks;
    for (const std::string_view word : kMissingWords) blanks.push_back(query.text(word));
    return query.let(
        fmt::format("CASE WHEN TRIM({0}) NOT IN ({1}) THEN TRIM({0}) ELSE '' END", query.asText(cell), join(blanks)));
}

std::string isLevelInSql(Query& query, const std::string& text, std::string_view level) {
    // Beyond ASCII, what LOWER does depends on the database and its locale.
    std::string sql = text;
    const Names letters = charactersOf(lowerCase(level));
    for (const std::string& letter : std::set(letters.begin(), letters.end())) {
        if (letter.size() > 1 && upperCase(letter) != letter)
            sql = fmt::format("REPLACE({}, {}, {})", sql, query.text(upperCase(letter)), query.text(letter));
    }
    return fmt::format("LOWER({}) = LOWER({})", sql, query.text(lowerCase(level)));
}

SqlValues valuesInSql(Query& query, const std::string& cell, const ColumnFormat& format) {
    const std::string_view numbers =
        query.pick("CASE WHEN CAST({0} AS TEXT) ~ '[0-9]' THEN CAST(CAST({0} AS TEXT) AS DOUBLE PRECISION) END",
                   "CASE WHEN {0} GLOB '*[0-9]*' THEN CAST({0} AS REAL) END", "NANVL(TRY_CAST({0} AS DOUBLE), NULL)");
    const std::string_view dates = query.pick(
        "CASE WHEN CAST({0} AS TEXT) ~ '[0-9]' THEN "
        "CAST(EXTRACT(EPOCH FROM CAST(CAST({0} AS TEXT) AS TIMESTAMP)) AS DOUBLE PRECISION) / 86400 END",
        "(STRFTIME('%s', COALESCE(JULIANDAY({0}), PRINTF('%04d-%02d-%02d', {0}, SUBSTR({0}, 6), LTRIM(SUBSTR({0}, 8), "
        "'/-.')))) / 86400e0)",
        "(TIMESTAMPDIFF(SECOND, TIMESTAMP_NTZ '1970-01-01', TRY_CAST(REPLACE(CAST({0} AS STRING), '/', '-') AS "
        "TIMESTAMP_NTZ)) / 86400e0)");
    return {query.let(fmt::format(fmt::runtime(isDate(format.cells) ? dates : numbers), cell)), "1 = 0", "''"};
}

}  // namespace tessera
