#include "core/query/cell_number_sql.h"

#include "core/query/cell_functions.h"

namespace tessera {
namespace {

/// Most cells are plain or stored numbers. Whatever takes other cells apart is NULL for them, and costs little.
class NumberSql {
public:
    explicit NumberSql(Query& query) : query_(query), sql_(query) {}

    SqlValues read(const std::string& cell, const ColumnFormat& format) {
        const std::string stored = storedNumber(cell);
        const std::string text = query_.let(textOf(cell));
        const std::string plain = plainNumberIn(text);
        const Parts parts =
            readOrnaments(takeApart(sql_.valueText(fmt::format("CASE WHEN {} IS NULL THEN {} END", plain, text))));
        const std::string lean = sql_.let("CASE WHEN {} IS NULL THEN {} WHEN {} > 0 THEN 1 ELSE 0 END", plain,
                                          leanOf(parts.body), sql_.position(plain, "'.'"));
        const std::string votes =
            sql_.let("COALESCE(SUM(CASE WHEN {1} <> FLOOR({1}) THEN 1 ELSE {0} END) OVER (), 0)", lean, stored);

        const bool commaStudied = format.settled && format.cells == CellFormat::DecimalComma;
        const std::string byComma = fmt::format("{} {} 0", votes, commaStudied ? "<=" : "<");
        // The importer asks about $130.990 where nothing decides.
        const std::string decided = format.settled
                                        ? ""
                                        : fmt::format(" AND NOT ({} = 0 AND {} = 0 AND {} IS NOT NULL AND {} > 0)",
                                                      votes, lean, parts.currency, sql_.position(parts.body, "'.'"));
        const std::string marks(spelling::kGroupMarks);
        const std::string digits = sql_.letWith(parts.body,
                                                "CASE WHEN {0} THEN CASE WHEN {1} <= 0 THEN REPLACE({2}, ',', '.') END "
                                                "WHEN {1} >= 0{3} THEN {4} END || {5}",
                                                byComma, lean, sql_.without(parts.body, marks + "."), decided,
                                                sql_.without(parts.body, marks + ","), parts.scale);
        const std::string quick =
            sql_.let("COALESCE({}, CASE WHEN {} = 0 OR NOT {} THEN {} END)", stored, lean, byComma, sql_.real(plain));
        const std::string value = sql_.let("COALESCE({}, {} * {})", quick, parts.sign, sql_.finiteReal(digits));
        return {value, sql_.let("(COALESCE({}, {}) IS NOT NULL AND {} IS NULL)", plain, parts.body, value),
                sql_.let("CASE WHEN {} IS NULL THEN '' ELSE COALESCE({}, '') END", value, parts.currency)};
    }

private:
    static constexpr int kLongestPlain = 40;

    struct Pieces {
        std::string before;
        std::string body;
        std::string after;
    };

    struct Parts {
        /// NULL where the cell is missing, and '' where no number has such ornaments.
        std::string body;
        /// An exponent to append, or ''.
        std::string scale;
        std::string sign;
        /// NULL if it has none.
        std::string currency;
    };

    static std::string isSqliteNumber(const std::string& cell) {
        return fmt::format("TYPEOF({0}) IN ('integer', 'real') AND {0} > -9e999 AND {0} < 9e999", cell);
    }

    /// SQLite mixes numbers and text in one column, and spells its numbers with too few digits.
    std::string storedNumber(const std::string& cell) {
        if (query_.dialect() != Dialect::Sqlite) return sql_.real("NULL");
        return sql_.let("CASE WHEN {} THEN {} END", isSqliteNumber(cell), sql_.real(cell));
    }

    std::string textOf(const std::string& cell) {
        const std::string text = query_.asText(cell);
        if (query_.dialect() == Dialect::Sqlite)
            return fmt::format("CASE WHEN NOT ({}) THEN {} END", isSqliteNumber(cell), text);
        const std::string spelt = sql_.let(
            "{}", fmt::format(fmt::runtime(query_.pick(
                                  "CASE WHEN PG_TYPEOF({0}) = CAST('money' AS REGTYPE) THEN CAST(CAST(CAST({1} AS "
                                  "MONEY) AS NUMERIC) AS TEXT) ELSE {1} END COLLATE \"C\"",
                                  "", "{1}")),
                              cell, text));
        const std::string isNumber =
            fmt::format(fmt::runtime(query_.pick(
                            "(PG_TYPEOF({0}) = CAST('money' AS REGTYPE) OR JSONB_TYPEOF(TO_JSONB({0})) = 'number')", "",
                            "TYPEOF({0}) RLIKE '^(double|float|decimal)'")),
                        cell);
        // With a fourth decimal, a stored 1.234 cannot be taken for thousands.
        return fmt::format("CASE WHEN {0} AND {1} THEN {2} || '0' ELSE {2} END",
                           sql_.matches(spelt, {"*.[0-9][0-9][0-9]"}), isNumber, spelt);
    }

    /// The text, if it is digits with perhaps a point that cannot group thousands.
    std::string plainNumberIn(const std::string& text) {
        return sql_.let("CASE WHEN LENGTH({0}) BETWEEN 1 AND {1} AND NOT {2} THEN {0} END", text, kLongestPlain,
                        sql_.matches(text, {"*[^0-9.]*", ".*", "*.*.*", "*.[0-9][0-9][0-9]"}));
    }

    Pieces takeApart(const std::string& written) {
        const std::string text =
            sql_.letWith(written, "CASE WHEN SUBSTR({0}, 1, 1) = {1} THEN SUBSTR({0}, 2) ELSE {0} END", written,
                         query_.text({&spelling::kGuard, 1}));
        const std::string others = sql_.let("CASE WHEN {} THEN {} END", sql_.matches(text, {"*[^0-9.]*"}),
                                            sql_.without(text, spelling::kDigits));
        const std::string lead = sql_.letWith(others, "{}", CellFunctions::before(text, sql_.trimStart(text, others)));
        const std::string last = sql_.letWith(others, "LENGTH({})", sql_.trimEnd(text, others));
        const std::string start = sql_.letWith(lead, "LENGTH({}) - CASE WHEN {} THEN 1 ELSE 0 END", lead,
                                               sql_.matches(lead, {"[.,]", "*[^a-zA-Z][.,]"}));
        const std::string stop =
            sql_.letWith(last, "{0} + CASE WHEN SUBSTR({1}, {0} + 1, 1) IN ('.', ',') THEN 1 ELSE 0 END", last, text);
        return {sql_.letWith(start, "SUBSTR({}, 1, {})", text, start),
                sql_.letWith(text,
                             "REPLACE(CASE WHEN {1} > {2} THEN SUBSTR({0}, {2} + 1, {1} - {2}) ELSE {0} END, 'E', 'e')",
                             text, stop, start),
                sql_.letWith(stop, "SUBSTR({0}, {1} + CASE WHEN SUBSTR({0}, {1}, 2) IN ('.-', ',-') THEN 2 ELSE 1 END)",
                             text, stop)};
    }

    std::string currencyNamed(const std::string& unit) {
        CellFunctions::Pairs signs;
        for (const auto& sign : spelling::kCurrencySigns) signs.emplace_back(sign.written, sign.meant);
        return sql_.let("CASE WHEN {0} <> '' THEN COALESCE({1}, CASE WHEN {2} AND {3} > 0 THEN {0} END) END", unit,
                        sql_.lookUp(unit, signs), sql_.matches(unit, {"[A-Z][A-Z][A-Z]"}),
                        sql_.position(query_.text(join(spelling::currencyCodes(), " ")), unit));
    }

    std::string hasNeed(const std::string& word, spelling::Needs needs) const {
        std::vector<std::string_view> words;
        for (const auto& multiplier : spelling::kMultipliers) {
            if (multiplier.needs == needs) words.push_back(multiplier.word);
        }
        return sql_.isOneOf(word, words);
    }

    Parts readOrnaments(const Pieces& pieces) {
        const std::string before = sql_.trim(pieces.before, spelling::kSignsBefore);
        const std::string after = sql_.trim(pieces.after, spelling::kSignsAfter);
        const std::string front = sql_.letWith(pieces.before, "{}", before);
        const std::string back = sql_.letWith(pieces.after, "{}", after);
        const std::string signs =
            sql_.letWith(pieces.before, "REPLACE(REPLACE({}, {}, '') || '#' || REPLACE({}, {}, ''), ' ', '')",
                         pieces.before, before, pieces.after, after);

        std::string glued;
        for (const std::string_view currency : spelling::kGluedCurrencies) glued += currency;
        CellFunctions::Pairs exponents;
        for (const auto& multiplier : spelling::kMultipliers)
            exponents.emplace_back(multiplier.word, fmt::format("e{}", multiplier.power));
        const std::string word =
            sql_.let("CASE WHEN {} <> '' THEN {} END", back,
                     sql_.trimEnd(fmt::format("SUBSTR({}, 1, {} - 1)", back, sql_.position(back + " || ' '", "' '")),
                                  query_.text(glued)));
        const std::string power = sql_.letWith(word, "{}", sql_.lookUp(word, exponents));
        const std::string rest = fmt::format(
            "CASE WHEN {0} IS NULL THEN {1} ELSE LTRIM(SUBSTR({1}, LENGTH({2}) + 1)) END", power, back, word);
        const std::string unit =
            sql_.letWith(front, "CASE WHEN {0} = '' THEN {1} WHEN {1} = '' THEN {0} ELSE 'two' END", front, rest);
        const std::string currency = currencyNamed(unit);

        const std::string& body = pieces.body;
        const std::string percent = unit + " = " + query_.text(spelling::kPercent);
        const std::string noExponent = sql_.position(body, "'e'") + " = 0";
        const std::string negative = sql_.isOneOf(signs, spelling::kNegativeSigns);
        const std::string unitFits = fmt::format(
            "CASE WHEN {0} THEN {1} IS NULL AND {2} WHEN {3} <> '' AND {4} IS NULL THEN 1 = 0 WHEN {1} IS NULL THEN 1 "
            "= 1 "
            "ELSE {2} AND ({3} <> '' OR {5} OR {6} AND {7}) END",
            percent, power, noExponent, unit, currency, hasNeed(word, spelling::Needs::Nothing),
            hasNeed(word, spelling::Needs::MarkOrCurrency), sql_.matches(body, {"*[.,]*"}));
        const std::string checked =
            sql_.let("CASE WHEN {0} IS NULL THEN {1} WHEN ({2} OR {3}) AND {4} THEN {1} ELSE '' END", signs, body,
                     negative, sql_.isOneOf(signs, spelling::kPositiveSigns), unitFits);
        return {checked,
                sql_.letWith(body, "CASE WHEN {} THEN 'e{}' ELSE COALESCE({}, '') END", percent,
                             spelling::kPercentPower, power),
                sql_.letWith(checked, "CASE WHEN {} THEN -1 ELSE 1 END", negative), currency};
    }

    std::string breaksFormat(const std::string& body, char mark) const {
        const std::string marks = (mark == '.' ? "," : ".") + std::string(spelling::kGroupMarks);
        const std::string group = "[" + marks + "]";
        const std::string pair = "*" + group + "[0-9][0-9]";
        // Only a comma follows the two digits of an Indian group.
        const Names badGroups{"*" + group + "[0-9]",
                              pair,
                              "*" + group,
                              "*" + group + "[^0-9]*",
                              "*" + group + "[0-9][^0-9]*",
                              pair + (mark == '.' ? "[^0-9,]*" : "[^0-9]*"),
                              pair + "[0-9][0-9]*",
                              "[^1-9]*",
                              "[0-9][0-9][0-9][0-9]*",
                              "*e*",
                              fmt::format("*{}*{}*", mark, group)};
        return fmt::format("({} OR {} AND {})", sql_.matches(body, {fmt::format("*{0}*{0}*", mark)}),
                           sql_.matches(body, {"*" + group + "*"}), sql_.matches(body, badGroups));
    }

    /// 1 where only a decimal point fits, -1 where only a comma does, 0 for both and NULL for neither.
    std::string leanOf(const std::string& body) const {
        const std::string marks = ".," + std::string(spelling::kGroupMarks);
        const Names strays{"*[^0-9e" + marks + "+-]*", "[e+-]*", "[" + marks + "]e*",      "*[^e][+-]*", "*e*e*",
                           "*e*[" + marks + "]*",      "*[e+-]", "*e*[0-9][0-9][0-9][0-9]"};
        return fmt::format(
            "CASE WHEN {6} IS NULL OR NOT {0} THEN NULL WHEN NOT {1} THEN 0 WHEN {2} AND {3} THEN NULL "
            "WHEN {4} THEN CASE WHEN NOT {5} THEN -1 END WHEN {5} THEN 1 ELSE 0 END",
            sql_.matches(body, {"*[0-9]*"}), sql_.matches(body, {"*[^0-9]*"}),
            sql_.matches(body, {"*[^0-9" + marks + "]*"}), sql_.matches(body, strays), breaksFormat(body, '.'),
            breaksFormat(body, ','), body);
    }

    Query& query_;
    CellFunctions sql_;
};

}  // namespace

SqlValues numbersInSql(Query& query, const std::string& cell, const ColumnFormat& format) {
    return NumberSql(query).read(cell, format);
}

}  // namespace tessera
