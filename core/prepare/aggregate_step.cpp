#include <algorithm>
#include <cmath>
#include <utility>

#include "core/base/labels.h"
#include "core/base/parallel.h"
#include "core/prepare/steps.h"
#include "core/schema/conform.h"

namespace tessera {
namespace {

/// To a millionth, so that the order of the lines leaves no trace.
double roundedSum(double sum) { return std::abs(sum) < 1e9 ? std::round(sum * 1e6) / 1e6 : sum; }

class Groups {
public:
    explicit Groups(const Passage& rows)
        : ofLine(compacted(rows.table.at(kKeyColumn).categories().codes)), count(clusterCount(ofLine)), rows_(rows) {}

    Column measured(const Measure& measure) const {
        if (measure.how == Measure::How::Shared) return shared(measure);
        if (measure.how == Measure::How::Count) return Column::ofNumbers(measure.name, counted(measure));
        const Column& column = rows_.table.at(measure.column);
        const auto values = column.numbers();
        const bool least = measure.how == Measure::How::Least;
        std::vector<double> figures(count, least ? kMissing : 0);
        std::vector<double> counts(count);
        forLines(measure, [&](Index line, int group) {
            if (std::isnan(values[line])) return;
            figures[group] = least ? std::fmin(figures[group], values[line]) : figures[group] + values[line];
            ++counts[group];
        });
        for (int group = 0; group < count && !least; ++group)
            figures[group] = roundedSum(figures[group] / (measure.how == Measure::How::Mean ? counts[group] : 1));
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

    const Labels ofLine;
    const int count;

private:
    template <class Visit>
    void forLines(const Measure& measure, const Visit& visit) const {
        const auto counts = measure.where.empty() ? std::span<const double>() : rows_.table.at(measure.where).numbers();
        for (Index line = 0; line < std::ssize(ofLine); ++line) {
            if (ofLine[line] != kNoLabel && (measure.how == Measure::How::Least || rows_.exclusions.isKept(line)) &&
                (counts.empty() || counts[line] > 0))
                visit(line, ofLine[line]);
        }
    }

    Column shared(const Measure& measure) const {
        const Column& column = rows_.table.at(measure.column);
        Rows lines(count, kNoLabel);
        forLines(measure, [&](Index line, int group) {
            if (lines[group] == kNoLabel && !column.isMissing(line)) lines[group] = toInt(line);
        });
        return column.rows(lines).renamed(measure.name);
    }

    std::vector<double> counted(const Measure& measure) const {
        const Column ids = measure.column.empty() ? Column() : keysOf(rows_.table.at(measure.column), nullptr);
        const auto codes = measure.column.empty() ? std::span<const std::int32_t>() : ids.categories().codes;
        std::vector<double> counts(count);
        std::vector<std::pair<std::int32_t, std::int32_t>> pairs;
        forLines(measure, [&](Index line, int group) {
            if (codes.empty() || codes[line] == kNoLabel) {
                ++counts[group];
            } else if (const std::pair pair(group, codes[line]); pairs.empty() || pairs.back() != pair) {
                pairs.push_back(pair);
            }
        });
        std::ranges::sort(pairs);
        pairs.erase(std::ranges::unique(pairs).begin(), pairs.end());
        for (const auto& pair : pairs) ++counts[pair.first];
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
    Names conditions{measure.how == Measure::How::Least ? "1 = 1" : rows.kept() + " = 1"};
    if (!measure.where.empty()) conditions.push_back(rows.scope.at(measure.where).sql + " > 0");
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
        case Measure::How::Shared:
            return fmt::format(fmt::runtime(value.type == ColumnType::Text ? "COALESCE(MAX({}), '')" : "MAX({})"),
                               counted(value.sql));
        case Measure::How::Count:
            break;
    }
    const std::string id = rows.scope.asId(value);
    return fmt::format("1e0 * (COUNT(DISTINCT {}) + COUNT({}))", counted("NULLIF(" + id + ", '')"),
                       counted("CASE WHEN " + id + " = '' THEN 1 END"));
}

}  // namespace

void Aggregate::apply(Passage& rows) const {
    const Groups groups(rows);
    // A later file need only have the columns that the study goes on to read.
    std::vector<Measure> possible = measures;
    std::erase_if(possible,
                  [&](const Measure& measure) { return !measure.column.empty() && !rows.table.find(measure.column); });
    auto columns =
        parallelMap(std::ssize(possible), rows.given.context, [&](Index m) { return groups.measured(possible[m]); });
    const ColumnSchema* schema = rows.schema.find(id);
    columns.insert(columns.begin(), groups.idsIn(rows.table.at(id), schema != nullptr && schema->ignoresCase));
    Exclusions absent = absentGroups(*this, groups, rows);
    const auto values = value.empty() ? std::span<const double>() : rows.table.at(value).numbers();
    rows.lines = {
        lineUnit, std::exchange(rows.exclusions, std::move(absent)), {values.begin(), values.end()}, groups.ofLine};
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
    Names names{id};
    for (const Measure& measure : measures) {
        if (std::ranges::count(later, lowerCase(measure.name), lowerCase) > 0) names.push_back(measure.column);
    }
    return names;
}

}  // namespace tessera
