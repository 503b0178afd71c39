#include "core/sql/export.h"

#include <numbers>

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
        Names distances;
        std::string cases;
        for (const std::string& part : model.distinctCodes()) {
            const Eigen::MatrixXd prototypes = model.prototypesOf(part);
            Names each;
            for (Index p = 0; p < prototypes.rows(); ++p)
                each.push_back(distanceTo(prototypes.row(p), model.encoder, coordinates));
            distances.push_back(query_.let(least(each)));
            cases += fmt::format("\n    WHEN {} THEN {}", distances.back(), segmentWithin(part));
        }
        return "CASE " + least(distances) + cases + " END";
    }

private:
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

    static std::string distanceTo(const Eigen::RowVectorXd& prototype, const Encoder& encoder,
                                  const std::vector<Names>& coordinates) {
        Names terms;
        Index first = 0;
        for (std::size_t i = 0; i < coordinates.size(); first += encoder.inputs[i++].width()) {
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
    SqlPassage rows(study.preparation.schema, query);
    rows.secondTable = settings.text(kSqlSecondTable);
    const std::string id = replayInSql(study.preparation, study.features, rows);
    const std::string segment =
        fmt::format("CASE WHEN {} = 1 THEN {} END", rows.kept(), ModelWriter(study, rows).segmentWithin(""));
    return {query.select({{"id", id}, {"segment", segment}}), remarksOn(study.preparation, rows)};
}

}  // namespace tessera
