#include <algorithm>
#include <cmath>
#include <utility>

#include "core/base/labels.h"
#include "core/base/parallel.h"
#include "core/base/statistics.h"
#include "core/prepare/steps.h"
#include "core/schema/conform.h"

namespace tessera {
namespace {

/// To a millionth, so that the order of the lines leaves no trace.
double roundedSum(double sum) { return std::abs(sum) < 1e9 ? std::round(sum * 1e6) / 1e6 : sum; }

bool isExtreme(const Measure& measure) {
    return measure.how == Measure::How::Least || measure.how == Measure::How::Most;
}

/// For each level, its place among them in the order of their bytes.
Rows ranksOfLevels(const Names& levels) {
    return inverted(orderBy(std::ssize(levels), [&](int code) { return std::string_view(levels[code]); }));
}

class Groups {
public:
    explicit Groups(const Passage& rows)
        : ofLine(compacted(rows.table.at(kKeyColumn).categories().codes)), count(clusterCount(ofLine)), rows_(rows) {}

    Column measured(const Measure& measure) const {
        if (measure.how == Measure::How::Shared) return shared(measure);
        if (measure.how == Measure::How::Count) return Column::ofNumbers(measure.name, counted(measure));
        const Column& column = rows_.table.at(measure.column);
        const auto values = column.numbers();
        const bool extreme = isExtreme(measure);
        std::vector<double> figures(count, extreme ? kMissing : 0);
        const bool isMean = measure.how == Measure::How::Mean;
        std::vector<double> counts(isMean ? count : 0);
        forLines(measure, [&](Index line, int group) {
            if (std::isnan(values[line])) return;
            double& figure = figures[group];
            const bool staysExtreme =
                measure.how == Measure::How::Least ? figure <= values[line] : figure >= values[line];
            figure = !extreme ? figure + values[line] : staysExtreme ? figure : values[line];
            if (isMean) ++counts[group];
        });
        for (int group = 0; group < count && !extreme; ++group)
            figures[group] = roundedSum(figures[group] / (isMean ? counts[group] : 1));
        return Column::ofNumbers(measure.name, std::move(figures), column.type());
    }

    /// Where one id has several spellings, the last in the order of their bytes, which favours lower case.
    Column idsIn(const Column& column, bool severalSpellings) const {
        const Column ids = column.asIds();
        Rows lines(count, kNoLabel);
        for (int line = 0; line < countOf(ofLine); ++line) {
            if (ofLine[line] == kNoLabel) continue;
            auto& best = lines[ofLine[line]];
            if (best == kNoLabel || (severalSpellings && ids.text(line) > ids.text(best))) best = line;
        }
        return ids.rows(lines);
    }

    Labels ofLine;
    const int count;

private:
    template <class Visit>
    void forLines(const Measure& measure, const Visit& visit) const {
        const bool later = measure.how == Measure::How::Later;
        if (later && !rows_.table.find(kAheadColumn)) return;
        const bool byLevel = !measure.level.empty();
        const auto flags =
            measure.where.empty() || byLevel ? std::span<const double>() : rows_.table.at(measure.where).numbers();
        const auto days = later                         ? rows_.table.at(kAheadColumn).numbers()
                          : std::isfinite(measure.days) ? rows_.table.at(kAgeColumn).numbers()
                                                        : std::span<const double>();
        const double tooMany = measure.days + toReal(later);
        const auto codes =
            byLevel ? std::span(rows_.table.at(measure.where).categories().codes) : std::span<const std::int32_t>();
        std::vector<char> matches;
        for (const std::string& level : byLevel ? rows_.table.at(measure.where).categories().levels : Names())
            matches.push_back(static_cast<char>(lowerCase(level) == lowerCase(measure.level)));

        const bool takesAll = later || isExtreme(measure);
        for (Index line = 0; line < std::ssize(ofLine); ++line) {
            if (ofLine[line] != kNoLabel && (takesAll || rows_.exclusions.isKept(line)) &&
                (flags.empty() || flags[line] > 0) && (days.empty() || days[line] < tooMany) &&
                (!byLevel || (codes[line] != kNoLabel && matches[codes[line]] != 0)))
                visit(line, ofLine[line]);
        }
    }

    Column shared(const Measure& measure) const {
        const Column& column = rows_.table.at(measure.column);
        const auto numbers = column.holdsValues() ? column.numbers() : std::span<const double>();
        const auto codes = column.holdsValues() ? std::span<const std::int32_t>() : column.categories().codes;
        const Rows ranks = column.holdsValues() ? Rows() : ranksOfLevels(column.categories().levels);
        const auto keyOf = [&](Index line) {
            return codes.empty() ? numbers[line] : codes[line] == kNoLabel ? kMissing : ranks[codes[line]];
        };
        Rows lines(count, kNoLabel);
        std::vector<double> highest(count, -kInfinity);
        forLines(measure, [&](Index line, int group) {
            if (const double key = keyOf(line); key > highest[group])
                std::tie(lines[group], highest[group]) = std::pair(toInt(line), key);
        });
        return column.rows(lines).renamed(measure.name);
    }

    /// A number for each line's id, and kNoLabel for none.
    Labels codesOf(const std::string& name) const {
        if (name != kAgeColumn) return keysOf(rows_.table.at(name), nullptr).groups();
        Labels days(ofLine.size());
        std::ranges::transform(rows_.table.at(name).numbers(), days.begin(),
                               [](double age) { return age >= 0 && age < 1e9 ? toInt(age) : kNoLabel; });
        return days;
    }

    std::vector<double> counted(const Measure& measure) const {
        const Labels codes = measure.column.empty() ? Labels() : codesOf(measure.column);
        std::vector<double> counts(count);
        std::vector<std::uint64_t> pairs;
        pairs.reserve(codes.size());
        forLines(measure, [&](Index line, int group) {
            if (codes.empty() || codes[line] == kNoLabel) {
                ++counts[group];
            } else if (pairs.empty() || pairs.back() != pairOf(group, codes[line])) {
                pairs.push_back(pairOf(group, codes[line]));
            }
        });
        for (const std::uint64_t pair : distinctPairs(std::move(pairs))) ++counts[firstOf(pair)];
        return counts;
    }

    const Passage& rows_;
};

Exclusions absentGroups(const Aggregate& step, const Groups& groups, const Passage& rows) {
    const Categories& reasons = rows.exclusions.reasons;
    const auto values = step.presence.empty() ? std::span<const double>() : rows.table.at(step.presence).numbers();
    std::vector<bool> present(groups.count);
    Labels lastReason(groups.count, kNoLabel);
    for (std::size_t line = 0; line < groups.ofLine.size(); ++line) {
        const auto group = groups.ofLine[line];
        if (group == kNoLabel) continue;
        present[group] =
            present[group] || (values.empty() ? reasons.codes[line] == kNoLabel : !std::isnan(values[line]));
        lastReason[group] = std::max(lastReason[group], reasons.codes[line]);
    }
    Exclusions absent(groups.count);
    for (int code = 0; code < countOf(reasons.levels); ++code)
        absent.exclude(step.absence.empty() ? reasons.levels[code] : step.absence,
                       [&](Index group) { return !present[group] && lastReason[group] == code; });
    return absent;
}

std::string measureInSql(const Measure& measure, SqlPassage& rows) {
    Names conditions{isExtreme(measure) ? "1 = 1" : rows.kept() + " = 1"};
    if (!measure.where.empty()) {
        const SqlScope::Value where = rows.scope.at(measure.where);
        conditions.push_back(measure.level.empty() ? where.sql + " > 0"
                                                   : rows.scope.isLevel(where, lowerCase(measure.level)));
    }
    if (std::isfinite(measure.days))
        conditions.push_back(rows.scope.at(kAgeColumn).sql + " < " + Query::number(measure.days));
    const auto counted = [&](const std::string& sql) {
        return fmt::format("CASE WHEN {} THEN {} END", join(conditions, " AND "), sql);
    };
    if (measure.column.empty()) return fmt::format("1e0 * COUNT({})", counted("1"));
    const SqlScope::Value value = rows.scope.at(measure.column);
    switch (measure.how) {
        case Measure::How::Sum:
            return fmt::format("COALESCE(SUM({}), 0e0)", counted(value.sql));
        case Measure::How::Mean:
            return fmt::format("AVG({})", counted(value.sql));
        case Measure::How::Least:
            return fmt::format("MIN({})", counted(value.sql));
        case Measure::How::Most:
            return fmt::format("MAX({})", counted(value.sql));
        case Measure::How::Later:
            // A query counts up to its table's last day.
            return "0e0";
        case Measure::How::Shared:
            return fmt::format(fmt::runtime(value.type == ColumnType::Text ? "COALESCE(MAX({}), '')" : "MAX({})"),
                               counted(value.sql));
        case Measure::How::Count:
            break;
    }
    if (measure.column == kAgeColumn) return fmt::format("1e0 * COUNT(DISTINCT {})", counted(value.sql));
    const std::string id = rows.scope.asId(value);
    return fmt::format("1e0 * (COUNT(DISTINCT {}) + COUNT({}))", counted("NULLIF(" + id + ", '')"),
                       counted("CASE WHEN " + id + " = '' THEN 1 END"));
}

}  // namespace

void Aggregate::apply(Passage& rows) const {
    Groups groups(rows);
    // A later file need only have the columns that the study goes on to read.
    std::vector<Measure> possible = measures;
    std::erase_if(possible, [&](const Measure& measure) {
        return (!measure.column.empty() && !rows.table.find(measure.column)) ||
               (!measure.where.empty() && !rows.table.find(measure.where));
    });
    auto columns =
        parallelMap(std::ssize(possible), rows.given.context, [&](Index m) { return groups.measured(possible[m]); });
    const ColumnSchema* schema = rows.schema.find(id);
    columns.insert(columns.begin(), groups.idsIn(rows.table.at(id), schema != nullptr && schema->ignoresCase));
    Exclusions absent = absentGroups(*this, groups, rows);
    rows.lines = {lineUnit, std::exchange(rows.exclusions, std::move(absent)), value, std::move(groups.ofLine),
                  rows.table};
    rows.table = Table(std::move(columns));
    rows.unit = unit;
}

void Aggregate::write(SqlPassage& rows) const {
    const SqlScope::Value ids = rows.scope.at(id);
    // PostgreSQL has no MAX for some types of id.
    Names figures{
        fmt::format(fmt::runtime(rows.query.pick("(ARRAY_AGG({0} ORDER BY CAST({0} AS TEXT) COLLATE \"C\" DESC))[1]",
                                                 "MAX({0})", "MAX({0})")),
                    ids.stored.empty() ? ids.sql : ids.stored),
        presence.empty() ? "MAX(" + rows.kept() + ")" : "COUNT(" + rows.scope.at(presence).sql + ")"};
    std::vector<std::pair<std::string, ColumnType>> columns;
    for (const Measure& measure : measures) {
        if (!measure.column.empty() && !rows.scope.find(measure.column)) continue;
        figures.push_back(measureInSql(measure, rows));
        columns.emplace_back(
            measure.name, measure.how == Measure::How::Count ? ColumnType::Number : rows.scope.at(measure.column).type);
    }
    const Names results = rows.query.groupBy(rows.scope.at(kKeyColumn).sql, figures);
    rows.restart();
    rows.scope.define(id, {results[0], ids.type, results[0]});
    rows.require(results[1] + " > 0");
    for (std::size_t c = 0; c < columns.size(); ++c)
        rows.scope.define(columns[c].first, {results[c + 2], columns[c].second});
}

Names Aggregate::reads(const Names& later) const {
    Names names{id, value, presence};
    for (const Measure& measure : measures) {
        if (std::ranges::count(later, lowerCase(measure.name), lowerCase) > 0)
            names.insert(names.end(), {measure.column, measure.where});
    }
    return names;
}

}  // namespace tessera
