#pragma once

#include "core/choice/logit.h"
#include "core/table/table.h"

// Tastes that shift with what is known of the search, such as whether it spans a Saturday night.
namespace tessera {

/// The columns of a table of searches that could shift tastes, with a row for each search.
struct SearchTraits {
    Names names;
    /// Standardised; a blank is 0.
    Eigen::MatrixXd values;
    /// For each, a formula that is true where its value is above 0.
    Names highWhere;
};

SearchTraits searchTraitsOf(const Table& searches);

/// A logit in which each criterion's coefficient is linear in some of the traits.
struct TraitEffects {
    Rows traits;
    /// The criteria's own, and then their change with each trait in turn.
    Logit logit;
    double bic = 0;

    /// `values` has a row of all the traits for each group.
    Eigen::VectorXd probabilities(const ChoiceSets& sets, const Eigen::MatrixXd& values) const;
    /// At one standard deviation either side of each trait's mean.
    std::vector<Eigen::VectorXd> tastes() const;
};

TraitEffects fitTraitEffects(const ChoiceSets& sets, const Eigen::MatrixXd& values, const Rows& traits,
                             const RunContext& context);

/// Adds the best trait for as long as that lowers the BIC. Gives the model after each step, from that without any.
std::vector<TraitEffects> selectTraitEffects(const ChoiceSets& sets, const Eigen::MatrixXd& values,
                                             const RunContext& context);

}  // namespace tessera
