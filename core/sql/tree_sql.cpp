#include "core/sql/tree_sql.h"

#include "core/formula/sql_scope.h"

namespace tessera {

std::string reachesInSql(int column, double threshold, const Encoder& encoder, const std::vector<Names>& coordinates) {
    const auto [input, part] = encoder.inputAt(column);
    if (encoder.inputs[input].kind == Encoding::Kind::Category)
        return fmt::format("{} = {}", coordinates[input][0], part);
    return fmt::format("{} >= {}", coordinates[input][part], Query::number(threshold));
}

std::string treeInSql(const Tree& tree, const Names& leaves, const Encoder& encoder,
                      const std::vector<Names>& coordinates) {
    // From the last split back, each folds its new leaf into the one that it divided.
    Names branches = leaves;
    for (int made = tree.leafCount() - 1; made > 0; --made) {
        const Tree::Split& split = tree.splits[made - 1];
        branches[split.leaf] = fmt::format("CASE WHEN {} THEN {} ELSE {} END",
                                           reachesInSql(split.column, split.threshold, encoder, coordinates),
                                           branches[made], branches[split.leaf]);
    }
    return branches[0];
}

Names estimatesInSql(const Predictor& predictor, const Encoder& encoder, const std::vector<Names>& coordinates,
                     Query& query) {
    Names estimates;
    for (const auto& values : predictor.values.colwise()) {
        Names terms{Query::number(values[0])};
        Index next = 1;
        for (const Tree& tree : predictor.trees) {
            Names leaves;
            while (countOf(leaves) < tree.leafCount()) leaves.push_back(Query::number(values[next++]));
            terms.push_back(treeInSql(tree, leaves, encoder, coordinates));
        }
        const std::string sum = query.let(chainedInSql(terms, " + "));
        estimates.push_back(predictor.givesRates ? query.let(fmt::format("1e0 / (1e0 + EXP(- {}))", sum)) : sum);
    }
    return estimates;
}

}  // namespace tessera
