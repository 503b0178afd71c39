#include "core/sql/export.h"

#include <numbers>
#include <ranges>

#include "core/base/labels.h"
#include "core/sql/mixture_sql.h"
#include "core/sql/tree_sql.h"

namespace tessera {
namespace {

/// The scoring model in SQL: the inputs' coordinates, each segment's distance, and the nearest segment.
class ModelWriter {
public:
    ModelWriter(const Study& study, SqlPassage& rows) : study_(study), query_(rows.query), scope_(rows.scope) {}

    /// The code itself where it is not divided further.
    std::string segmentWithin(const std::string& code) {
        const Stage* stage = study_.stageDividing(code);
        if (!stage) return query_.text(code);
        const StageModel& model = stage->model;
        std::vector<Names> coordinates;
        coordinates.reserve(model.encoder.inputs.size());
        for (const Encoding& input : model.encoder.inputs) coordinates.push_back(coordinatesOf(input));
        const Names costs = costsOf(model, coordinates);
        Names merged;
        std::string cases;
        for (const std::string& part : model.distinctCodes()) {
            Rows own = allRows(std::ssize(costs));
            std::erase_if(own, [&](int cluster) { return model.codes[cluster] != part; });
            merged.push_back(query_.let(least(gather(costs, own))));
            cases += fmt::format("\n    WHEN {} THEN {}", merged.back(), segmentWithin(part));
        }
        return "CASE " + least(merged) + cases + " END";
    }

private:
    /// For each segment, as far as they decide which is least.
    Names costsOf(const StageModel& model, std::vector<Names> coordinates) {
        const Classifier& classifier = model.classifier;
        if (classifier.kind() == Classifier::Kind::Mixture) {
            Names blanks;
            for (const Encoding& input : model.encoder.inputs) blanks.push_back(isBlank(input));
            return mixtureCostsInSql(*classifier.mixture, model.encoder, coordinates, blanks, query_);
        }
        for (const Theme& theme : classifier.basis.themes) applyTheme(theme, model.encoder, coordinates);
        if (classifier.kind() == Classifier::Kind::Vote) return penaltiesOf(model, coordinates);
        if (classifier.kind() == Classifier::Kind::Rules) {
            Names segments;
            for (const auto segment : classifier.rules.segments) segments.push_back(std::to_string(segment));
            const std::string own = query_.let(treeInSql(classifier.rules.tree, segments, model.encoder, coordinates));
            Names costs;
            for (int segment = 0; segment < classifier.k(); ++segment)
                costs.push_back(fmt::format("ABS({} - {})", own, segment));
            return costs;
        }
        Names costs = distancesOf(model, coordinates);
        if (classifier.kind() != Classifier::Kind::Guided) return costs;

        const Guide& guide = classifier.guide;
        const Names estimates =
            guide.weight > 0 ? estimatesInSql(*guide.predictor, model.encoder, coordinates, query_) : Names();
        for (int segment = 0; segment < countOf(costs); ++segment) {
            costs[segment] += " + " + Query::number(guide.handicaps[segment]);
            for (int part = 0; part < countOf(estimates); ++part)
                costs[segment] += fmt::format(" + {} * POWER({} - {}, 2)", Query::number(guide.weight), estimates[part],
                                              Query::number(guide.estimates(segment, part)));
        }
        return costs;
    }

    std::string isBlank(const Encoding& input) {
        const SqlScope::Value value = scope_.at(input.column);
        if (input.isTickBox()) return "1 = 0";
        if (input.kind == Encoding::Kind::Category) return scope_.isLevel(value, "");
        if (input.kind == Encoding::Kind::Cyclic)
            return "(" + scope_.translate(input.cyclicFormula(value.type)).sql + ") IS NULL";
        return "(" + (input.stateColumn.empty() ? value.sql : scope_.translate(input.stateFormula()).sql) + ") IS NULL";
    }

    void applyTheme(const Theme& theme, const Encoder& encoder, std::vector<Names>& coordinates) {
        const auto own = [&](std::size_t member) -> std::string& {
            return coordinates[encoder.inputAt(theme.columns[member]).first][0];
        };
        Names terms;
        for (std::size_t member = 0; member < theme.columns.size(); ++member)
            terms.push_back(
                fmt::format("{} * {}", Query::number(theme.signs[member] / toReal(theme.signs.size())), own(member)));
        const std::string level = query_.let(chainedInSql(terms, " + "));
        for (std::size_t member = 0; member < theme.columns.size(); ++member) {
            own(member) =
                query_.let(fmt::format("{} * {} + {} * {}", Query::number(theme.mix), own(member),
                                       Query::number((theme.level - theme.mix) * theme.signs[member]), level));
        }
    }

    /// To each segment's nearest prototype.
    Names distancesOf(const StageModel& model, const std::vector<Names>& coordinates) {
        const Prototypes& prototypes = model.classifier.prototypes;
        const Rows all = allRows(prototypes.points.cols());
        Names distances;
        for (const Rows& own : rowsByCluster(prototypes.segments, prototypes.k())) {
            Names each;
            for (const auto p : own)
                each.push_back(distanceTo(prototypes.points.row(p).cast<double>(), all, model.encoder, coordinates));
            distances.push_back(query_.let(least(each)));
        }
        return distances;
    }

    /// Each segment's sum over the voters.
    Names penaltiesOf(const StageModel& model, const std::vector<Names>& coordinates) {
        std::vector<Names> terms(model.classifier.k());
        for (const Voter& voter : model.classifier.vote.voters) {
            Names distances;
            std::string places;
            for (const auto& centre : voter.centres.rowwise()) {
                distances.push_back(
                    query_.let(distanceTo(centre.cast<double>(), voter.columns, model.encoder, coordinates)));
                places += fmt::format(" WHEN {} THEN {}", distances.back(), distances.size() - 1);
            }
            const std::string nearest = query_.let("CASE " + least(distances) + places + " END");
            for (int segment = 0; segment < countOf(terms); ++segment) {
                std::string sql = "CASE " + nearest;
                for (Index centre = 0; centre < voter.centres.rows(); ++centre)
                    sql += fmt::format(" WHEN {} THEN {}", centre, Query::number(voter.penalties(centre, segment)));
                terms[segment].push_back(sql + " END");
            }
        }
        Names sums;
        for (const Names& own : terms) sums.push_back(query_.let(chainedInSql(own, " + ")));
        return sums;
    }

    /// A category has one: the place of its level, which stands for all its coordinates.
    Names coordinatesOf(const Encoding& input) {
        const auto n = Query::number;
        const SqlScope::Value value = scope_.at(input.column);
        if (input.kind == Encoding::Kind::Cyclic) {
            const std::string angle = fmt::format("{} * {}", scope_.translate(input.cyclicFormula(value.type)).sql,
                                                  n(2 * std::numbers::pi / input.period));
            return {query_.let(fmt::format("COALESCE(COS({}) * {}, 0e0)", angle, n(input.scale))),
                    query_.let(fmt::format("COALESCE(SIN({}) * {}, 0e0)", angle, n(input.scale)))};
        }
        if (input.kind == Encoding::Kind::Category) {
            std::string cases;
            for (std::size_t place = 0; place < input.levels.size(); ++place)
                cases += fmt::format(" WHEN {} THEN {}", scope_.isLevel(value, input.levels[place]), place);
            return {query_.let(cases.empty() ? "0" : fmt::format("CASE{} ELSE {} END", cases, input.levels.size()))};
        }
        std::string sql = fmt::format(
            "COALESCE({}, {})", input.stateColumn.empty() ? value.sql : scope_.translate(input.stateFormula()).sql,
            n(input.fill));
        if (std::isfinite(input.low))
            sql = fmt::format("{}({}({}, {}), {})", leastName(), query_.pick("GREATEST", "MAX", "GREATEST"), sql,
                              n(input.low), n(input.high));
        if (input.knee > 0) sql = fmt::format("ASINH({} / {})", sql, n(input.knee));
        return {query_.let(fmt::format("({} - {}) * {}", sql, n(input.centre), n(input.scale)))};
    }

    /// Over the inputs whose coordinates are among `columns`, which ascend.
    static std::string distanceTo(const Eigen::RowVectorXd& prototype, const Rows& columns, const Encoder& encoder,
                                  const std::vector<Names>& coordinates) {
        Names terms;
        Index first = 0;
        for (std::size_t i = 0; i < coordinates.size(); first += encoder.inputs[i++].width()) {
            if (!std::ranges::binary_search(columns, first)) continue;
            const Encoding& input = encoder.inputs[i];
            const Eigen::RowVectorXd own = prototype.segment(first, input.width());
            if (input.kind != Encoding::Kind::Category) {
                for (Index c = 0; c < own.size(); ++c)
                    terms.push_back(fmt::format("POWER({} - {}, 2)", coordinates[i][c], Query::number(own[c])));
                continue;
            }
            std::string sql = "CASE " + coordinates[i][0];
            for (Index level = 0; level < own.size(); ++level)
                sql += fmt::format(
                    " WHEN {} THEN {}", level,
                    Query::number((own - input.scale * Eigen::RowVectorXd::Unit(own.size(), level)).squaredNorm()));
            terms.push_back(sql + " END");
        }
        return chainedInSql(terms, " + ");
    }

    std::string_view leastName() const { return query_.pick("LEAST", "MIN", "LEAST"); }

    std::string least(const Names& terms) const {
        // SQLite takes only so many arguments at once.
        constexpr Index kMostArguments = 100;
        if (terms.size() == 1) return terms[0];
        if (std::ssize(terms) <= kMostArguments) return fmt::format("{}({})", leastName(), join(terms));
        return least({least({terms.begin(), terms.begin() + kMostArguments}),
                      least({terms.begin() + kMostArguments, terms.end()})});
    }

    const Study& study_;
    Query& query_;
    SqlScope& scope_;
};

Notices remarksOn(const Preparation& preparation, const SqlPassage& rows) {
    Notices notices;
    const auto note = [&](std::string text, std::string code, Remedies remedies = {}) {
        notices.push_back(
            {Notice::Level::Warning, Notice::Topic::Result, std::move(text), std::move(code), std::move(remedies)});
    };
    if (preparation.id.empty())
        note(phrase("The study has no id column, so the query numbers the rows in the order in which the database "
                    "reads them."),
             "row-order");
    if (preparation.find<Dedupe>() && !preparation.find<Aggregate>())
        note(phrase("Of the rows that repeat an id, the one that the database reads first gets the segment."),
             "row-order");
    if (preparation.find<Join>() && !preparation.find<Aggregate>() && rows.secondTable.empty()) {
        note(phrase("The table must also hold the columns that the study took from its second table."),
             "no-second-table", {{phrase("Join that table instead"), kSqlSecondTable.key}});
    }
    return notices;
}

}  // namespace

SqlExport exportSql(const Study& study, const Settings& settings) {
    Query query(static_cast<Dialect>(placeOfChoice(kSqlDialect, settings.text(kSqlDialect))), settings.text(kSqlTable));
    const Preparation preparation = study.preparation.forScoring(study.scoredColumns());
    SqlPassage rows(preparation.schema, query);
    rows.secondTable = settings.text(kSqlSecondTable);
    const std::string id = replayInSql(preparation, study.scoredColumns(), rows);
    std::string segment = ModelWriter(study, rows).segmentWithin("");
    for (const RuleSegment& rule : study.rules | std::views::reverse)
        segment = fmt::format("CASE WHEN ({}) <> 0 THEN {}\n    ELSE {} END", rows.scope.translate(rule.formula).sql,
                              query.text(rule.code), segment);
    segment = fmt::format("CASE WHEN {} = 1 THEN {} END", rows.kept(), segment);
    std::vector<std::pair<std::string, std::string>> columns{{"id", id}, {"segment", segment}};
    for (const std::string& name : preparation.forecast ? kForecastColumns : Names())
        columns.emplace_back(name, fmt::format("CASE WHEN {} = 1 THEN {} END", rows.kept(), rows.scope.at(name).sql));
    return {query.select(columns), remarksOn(preparation, rows)};
}

}  // namespace tessera
