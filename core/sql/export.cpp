#include "core/sql/export.h"

#include <numbers>

#include "core/recipe/recipe.h"

namespace tessera {
namespace {

/// Builds the SELECT from the inside out: inputs, coordinates, distances, and the nearest segment.
class SqlWriter {
public:
    SqlWriter(const Study& study, const Settings& settings)
        : study_(study),
          dialect_(static_cast<Dialect>(placeOfChoice(kSqlDialect, settings.text(kSqlDialect)))),
          scope_(dialect_) {
        Names parts;
        for (const std::string& part : split(settings.text(kSqlTable), '.')) parts.push_back(scope_.identifier(part));
        if (parts.empty()) throw InputError(phrase("Name the table to score with --table."));
        from_ = join(parts, ".") + " AS source";
    }

    std::string write() {
        const Preparation& preparation = study_.preparation;
        for (const auto& [name, type] : study_.sourceColumns) scope_.addColumn(name, type);
        derive(preparation.formulas, preparation.filters);
        id_ = !preparation.id.empty()      ? scope_.raw(preparation.id)
              : dialect_ == Dialect::Spark ? "ROW_NUMBER() OVER (ORDER BY MONOTONICALLY_INCREASING_ID())"
                                           : "ROW_NUMBER() OVER ()";
        if (preparation.orders) totalOrders(*preparation.orders);
        derive(preparation.features, preparation.requirements);
        Names present;
        for (const std::string& input : preparation.inputs)
            present.push_back("NOT (" + scope_.isLevel(scope_.at(input), "") + ")");
        if (!present.empty())
            conditions_.push_back("(" + join(present, preparation.needsEveryInput ? " AND " : " OR ") + ")");

        Names inputs{id_ + " AS id", fmt::format("CASE WHEN {} THEN 1 ELSE 0 END AS kept", allConditions())};
        Names coordinates{"id", "kept"};
        Names distances{"id", "kept"};
        for (std::size_t stage = 0; stage < study_.stages.size(); ++stage) {
            const StageModel& model = study_.stages[stage].model;
            const std::size_t first = coordinates.size();
            for (const Encoding& input : model.encoder.inputs) encode(input, inputs, coordinates);
            const Names codes = model.distinctCodes();
            for (std::size_t s = 0; s < codes.size(); ++s)
                distances.push_back(
                    fmt::format("{} AS d{}_{}", leastDistance(model.prototypesOf(codes[s]), first), stage, s));
        }
        from_ = layer(distances, layer(coordinates, layer(inputs, from_, "inputs"), "coordinates"), "distances");
        return fmt::format("SELECT id, CASE WHEN kept = 1 THEN {} END AS segment\nFROM {}\n", segmentWithin(""), from_);
    }

private:
    std::string allConditions() const { return conditions_.empty() ? "1 = 1" : join(conditions_, " AND "); }

    /// The offset keeps the planner from copying each expression into all the places that use it.
    std::string layer(const Names& columns, const std::string& from, std::string_view alias) const {
        const char* fence = std::array{" OFFSET 0", " LIMIT -1 OFFSET 0", ""}[toInt(dialect_)];
        return fmt::format("(SELECT\n  {}\nFROM {}{}) AS {}", join(columns, ",\n  "), from, fence, alias);
    }

    void derive(const std::vector<Derived>& columns, const std::vector<Requirement>& requirements) {
        for (const Derived& derived : columns) scope_.define(derived.name, scope_.translate(derived.formula));
        for (const Requirement& requirement : requirements)
            conditions_.push_back(scope_.translate(requirement.formula).sql + " <> 0");
    }

    void totalOrders(const OrderLines& orders) {
        const std::string day = "FLOOR(" + scope_.at(orders.date).sql + ")";
        const std::string order =
            orders.order.empty() ? "NULL"
                                 : fmt::format("CASE WHEN NOT ({}) THEN {} END",
                                               scope_.isLevel(scope_.at(orders.order), ""), scope_.raw(orders.order));
        const std::string lines = layer(
            {id_ + " AS id",
             fmt::format("CASE WHEN NOT ({}) THEN 1 END AS known", scope_.isLevel(scope_.at(orders.customer), "")),
             fmt::format("MAX({0}) OVER () - {0} AS age", day), order + " AS purchase",
             fmt::format("CASE WHEN {} THEN {} END AS amount", allConditions(), scope_.translate(orders.amount).sql),
             (orders.cost.empty() ? "0e0" : scope_.translate(orders.cost).sql) + " AS cost"},
            from_, "lines");
        const std::string counts = fmt::format("age < {} AND amount IS NOT NULL", SqlScope::number(orders.windowDays));
        from_ = layer({"id", fmt::format("MIN(CASE WHEN {} AND amount >= 0 THEN age END) AS r", counts),
                       fmt::format("COUNT(DISTINCT CASE WHEN {0} AND amount >= 0 THEN purchase END) + COUNT(CASE WHEN "
                                   "{0} AND amount >= 0 AND purchase IS NULL THEN 1 END) AS f",
                                   counts),
                       fmt::format("SUM(CASE WHEN {} THEN amount END) AS m", counts),
                       fmt::format("COALESCE(SUM(CASE WHEN {} THEN cost END), 0e0) AS c", counts)},
                      lines + " WHERE known = 1 GROUP BY id", "customers");
        id_ = "id";
        conditions_ = {"f > 0"};
        scope_ = SqlScope(dialect_);
        for (const char* name : {"R", "F", "M", "C"}) scope_.define(name, {"(1e0 * " + lowerCase(name) + ")"});
    }

    void encode(const Encoding& input, Names& inputs, Names& coordinates) const {
        const auto n = SqlScope::number;
        const std::string x = fmt::format("x{}", inputs.size());
        const auto coordinate = [&](const std::string& sql) {
            coordinates.push_back(fmt::format("{} AS z{}", sql, coordinates.size()));
        };
        SqlScope::Value value = scope_.at(input.column);
        if (input.kind == Encoding::Kind::Cyclic) value = scope_.translate(input.cyclicFormula(value.type));
        inputs.push_back((input.kind == Encoding::Kind::Number
                              ? fmt::format("COALESCE({}, {})", value.sql, n(input.fill))
                              : value.sql) +
                         " AS " + x);
        if (input.kind == Encoding::Kind::Cyclic) {
            for (const char* function : {"COS", "SIN"})
                coordinate(fmt::format("COALESCE({}({} * {}) * {}, 0e0)", function, x,
                                       n(2 * std::numbers::pi / input.period), n(input.scale)));
        } else if (input.kind == Encoding::Kind::Category) {
            Names tests;
            for (const std::string& level : input.levels) {
                tests.push_back(scope_.isLevel({x, value.type}, level));
                coordinate(fmt::format("CASE WHEN {} THEN {} ELSE 0e0 END", tests.back(), n(input.scale)));
            }
            coordinate(fmt::format("CASE WHEN {} THEN 0e0 ELSE {} END", join(tests, " OR "), n(input.scale)));
        } else {
            std::string sql = std::isfinite(input.low)
                                  ? fmt::format("CASE WHEN {0} < {1} THEN {1} WHEN {0} > {2} THEN {2} ELSE {0} END", x,
                                                n(input.low), n(input.high))
                                  : x;
            if (input.knee > 0) sql = fmt::format("ASINH({} / {})", sql, n(input.knee));
            coordinate(fmt::format("({} - {}) * {}", sql, n(input.centre), n(input.scale)));
        }
    }

    /// SQLite takes only so many arguments at once.
    std::string least(const Names& terms) const {
        if (terms.size() == 1) return terms[0];
        if (terms.size() <= 100)
            return fmt::format("{}({})", dialect_ == Dialect::Sqlite ? "MIN" : "LEAST", join(terms));
        return least({least({terms.begin(), terms.begin() + 100}), least({terms.begin() + 100, terms.end()})});
    }

    std::string leastDistance(const Eigen::MatrixXd& prototypes, std::size_t firstCoordinate) const {
        Names distances;
        for (const auto& prototype : prototypes.rowwise()) {
            Names squares;
            for (const double coordinate : prototype)
                squares.push_back(
                    fmt::format("POWER(z{} - {}, 2)", firstCoordinate + squares.size(), SqlScope::number(coordinate)));
            distances.push_back(join(squares, " + "));
        }
        return least(distances);
    }

    /// The code itself where it is not divided further.
    std::string segmentWithin(const std::string& code) const {
        const Stage* stage = study_.stageDividing(code);
        if (!stage) return scope_.text(code);
        const Names codes = stage->model.distinctCodes();
        Names distances;
        for (std::size_t s = 0; s < codes.size(); ++s)
            distances.push_back(fmt::format("d{}_{}", stage - study_.stages.data(), s));
        std::string sql = "CASE " + least(distances);
        for (std::size_t s = 0; s < codes.size(); ++s)
            sql += fmt::format("\n  WHEN {} THEN {}", distances[s], segmentWithin(codes[s]));
        return sql + " END";
    }

    const Study& study_;
    Dialect dialect_;
    SqlScope scope_;
    std::string from_;
    std::string id_;
    Names conditions_;
};

}  // namespace

SqlExport exportSql(const Study& study, const Settings& settings) {
    SqlExport result{SqlWriter(study, settings).write()};
    const auto note = [&](std::string text) {
        result.notices.push_back({Notice::Level::Warning, Notice::Topic::Result, std::move(text)});
    };
    for (const Ledger::Entry& entry : study.ledger().excluded) {
        if (entry.reason != duplicateReason(study.preparation.duplicates)) continue;
        result.agreement -= toReal(entry.count) / toReal(study.ledger().read.count);
        note(
            phrase("A table has no first row, so repeated rows get a segment too. On the study's file the query agrees "
                   "with `score` for {} of the rows.",
                   percent(result.agreement, 2)));
    }
    if (study.preparation.id.empty())
        note(
            phrase("The study has no id column, so the query numbers the rows in the order in which the database reads "
                   "them."));
    if (!study.recipe.text(kJoinFile).empty() && !study.preparation.orders)
        note(phrase("The table must also hold the columns that the study took from its second table."));
    return result;
}

}  // namespace tessera
