#include "core/choice/trait_effects.h"

#include "core/base/labels.h"
#include "core/base/parallel.h"
#include "core/base/statistics.h"
#include "core/formula/formula.h"

namespace tessera {
namespace {

constexpr std::size_t kMostTraits = 3;

/// With each criterion again, times each of the traits.
ChoiceSets interacted(const ChoiceSets& sets, const Eigen::MatrixXd& values, const Rows& traits) {
    const Index criteria = sets.attributes.rows();
    ChoiceSets wide{sets.attributes.replicate(1 + std::ssize(traits), 1), sets.starts, sets.taken};
    for (Index g = 0; g < sets.count(); ++g) {
        for (Index t = 0; t < std::ssize(traits); ++t)
            wide.attributes.block((t + 1) * criteria, sets.starts[g], criteria, sets.size(g)) *= values(g, traits[t]);
    }
    return wide;
}

}  // namespace

SearchTraits searchTraitsOf(const Table& searches) {
    SearchTraits traits{.values = Eigen::MatrixXd(searches.rowCount(), 0)};
    for (const Column& column : searches.columns()) {
        const bool twoLevels = column.type() == ColumnType::Text && column.categories().levels.size() == 2;
        if (!twoLevels && (column.type() != ColumnType::Number || !column.holdsValues())) continue;
        const std::string name = neatColumn(column.name());
        const std::string formula = twoLevels ? isAmong(column.name(), {column.categories().levels[1]}) : name;
        const auto numbers = evaluate(parseFormula(formula), searches);
        const Moments moments = momentsOf(numbers);
        if (!(moments.deviation > 0)) continue;
        traits.names.push_back(column.name());
        const bool flag = std::ranges::none_of(numbers, [&](double v) { return v > moments.min && v < moments.max; });
        traits.highWhere.push_back(twoLevels ? formula
                                   : flag    ? fmt::format("{} = {}", name, moments.max)
                                             : fmt::format("{} > {:.4g}", name, moments.mean));
        traits.values.conservativeResize(Eigen::NoChange, traits.values.cols() + 1);
        for (Index row = 0; row < searches.rowCount(); ++row)
            traits.values(row, traits.values.cols() - 1) =
                std::isnan(numbers[row]) ? 0 : (numbers[row] - moments.mean) / moments.deviation;
    }
    return traits;
}

Eigen::VectorXd TraitEffects::probabilities(const ChoiceSets& sets, const Eigen::MatrixXd& values) const {
    return choiceProbabilities(interacted(sets, values, traits), logit.coefficients);
}

std::vector<Eigen::VectorXd> TraitEffects::tastes() const {
    const Index criteria = logit.coefficients.size() / (1 + std::ssize(traits));
    std::vector<Eigen::VectorXd> all{logit.coefficients.head(criteria)};
    for (Index t = 1; t <= std::ssize(traits); ++t) {
        for (const double side : {-1.0, 1.0})
            all.emplace_back(logit.coefficients.head(criteria) +
                             side * logit.coefficients.segment(t * criteria, criteria));
    }
    return all;
}

TraitEffects fitTraitEffects(const ChoiceSets& sets, const Eigen::MatrixXd& values, const Rows& traits,
                             const RunContext& context) {
    const Logit logit = fitLogit(interacted(sets, values, traits), context);
    return {traits, logit,
            -2 * logit.logLikelihood + toReal(logit.coefficients.size()) * std::log(toReal(sets.count()))};
}

std::vector<TraitEffects> selectTraitEffects(const ChoiceSets& sets, const Eigen::MatrixXd& values,
                                             const RunContext& context) {
    std::vector steps{fitTraitEffects(sets, values, {}, context)};
    while (steps.size() <= kMostTraits && std::ssize(steps) <= values.cols()) {
        Rows left = allRows(values.cols());
        std::erase_if(left, [&](int trait) { return std::ranges::count(steps.back().traits, trait) > 0; });
        const auto tried = parallelMap(std::ssize(left), context, [&](Index i) {
            Rows traits = steps.back().traits;
            traits.push_back(left[i]);
            return fitTraitEffects(sets, values, traits, context);
        });
        const TraitEffects best = std::ranges::min(tried, {}, &TraitEffects::bic);
        if (best.bic >= steps.back().bic) break;
        steps.push_back(best);
    }
    return steps;
}

}  // namespace tessera
