#include "core/sql/mixture_sql.h"

#include "core/formula/sql_scope.h"

namespace tessera {
namespace {

std::string answerInSql(const Banding& banding, const Encoder& encoder, const std::vector<Names>& coordinates,
                        const Names& blanks) {
    std::string sql = std::to_string(banding.lowest);
    for (const Banding::Cut& cut : banding.cuts)
        sql += fmt::format(" + CASE WHEN {} THEN {} ELSE 0 END",
                           reachesInSql(cut.column, cut.threshold, encoder, coordinates), cut.step);
    return fmt::format("CASE WHEN {} THEN 0 ELSE {} END", blanks[banding.input], sql);
}

/// 0 for a blank.
std::string byAnswer(const std::string& answer, const Eigen::VectorXd& values) {
    std::string sql = "CASE " + answer;
    for (Index place = 0; place < values.size(); ++place)
        sql += fmt::format(" WHEN {} THEN {}", place + 1, Query::number(values[place]));
    return sql + " ELSE 0e0 END";
}

std::string logSumExpInSql(const Names& logs, Query& query) {
    if (logs.size() == 1) return logs[0];
    const std::string_view greatest = query.pick("GREATEST", "MAX", "GREATEST");
    const std::string most = query.let(fmt::format("{}({})", greatest, join(logs)));
    Names terms;
    // PostgreSQL fails where an exponential is too small for a double.
    for (const std::string& log : logs) terms.push_back(fmt::format("EXP({}({} - {}, -700e0))", greatest, log, most));
    return fmt::format("{} + LN({})", most, join(terms, " + "));
}

}  // namespace

Names mixtureCostsInSql(const Mixture& mixture, const Encoder& encoder, const std::vector<Names>& coordinates,
                        const Names& blanks, Query& query) {
    const FactorGrid& grid = FactorGrid::of(mixture.hasFactor());
    Names answers;
    Names answered;
    Names pulls{"0e0"};
    std::vector<Eigen::MatrixXd> totals;
    for (const Mixture::Input& input : mixture.inputs) {
        answers.push_back(query.let(answerInSql(input.banding, encoder, coordinates, blanks)));
        answered.push_back(query.let(fmt::format("CASE WHEN {} > 0 THEN 1e0 ELSE 0e0 END", answers.back())));
        totals.push_back(input.logTotals(grid.values));
        if (!input.pulls.empty())
            pulls.push_back(
                byAnswer(answers.back(), Eigen::VectorXd::Map(input.pulls.data(), std::ssize(input.pulls))));
    }
    const std::string pull = query.let(chainedInSql(pulls, " + "));

    Names costs;
    for (int c = 0; c < mixture.k(); ++c) {
        Names logs;
        for (Index h = 0; h < grid.values.size(); ++h) {
            Names terms{Query::number(grid.logChances[h]), fmt::format("{} * {}", Query::number(grid.values[h]), pull)};
            for (std::size_t i = 0; i < answers.size(); ++i)
                terms.push_back(fmt::format("{} * {}", Query::number(-totals[i](h, c)), answered[i]));
            logs.push_back(query.let(chainedInSql(terms, " + ")));
        }
        Names terms{Query::number(std::log(mixture.shares[c])), logSumExpInSql(logs, query)};
        for (std::size_t i = 0; i < answers.size(); ++i)
            terms.push_back(byAnswer(answers[i], mixture.inputs[i].logOdds.col(c).cast<double>()));
        costs.push_back("- (" + chainedInSql(terms, " + ") + ")");
    }
    return costs;
}

}  // namespace tessera
