#pragma once

#include "core/base/context.h"
#include "core/base/random.h"
#include "core/numeric/points.h"

namespace tessera {

/// Groups of alternatives, of which one is taken.
struct ChoiceSets {
    /// A column for each alternative.
    Eigen::MatrixXd attributes;
    /// Where each group starts, and last where all end.
    std::vector<Index> starts{0};
    /// The alternative taken in each group, as a column.
    std::vector<Index> taken;

    Index count() const { return std::ssize(starts) - 1; }
    Index size(Index group) const { return starts[group + 1] - starts[group]; }
    ChoiceSets pick(const Rows& groups) const;
};

struct Logit {
    Eigen::VectorXd coefficients;
    Eigen::VectorXd standardErrors;
    double logLikelihood = 0;
};

/// The multinomial logit by Newton's method.
Logit fitLogit(const ChoiceSets& sets, const RunContext& context);

/// Each alternative's probability within its group.
Eigen::VectorXd choiceProbabilities(const ChoiceSets& sets, const Eigen::VectorXd& coefficients);

/// Classes of different taste, whose shares depend on the search.
struct LatentClasses {
    std::vector<Eigen::VectorXd> tastes;
    Eigen::VectorXd membership;
    double bic = 0;

    /// `traits` has a row for each group.
    Eigen::VectorXd probabilities(const ChoiceSets& sets, const Points& traits) const;
};

/// By EM, the best of two starts. One class is the multinomial logit.
LatentClasses fitLatentClasses(const ChoiceSets& sets, const Points& traits, int classes, Seed seed,
                               const RunContext& context);

}  // namespace tessera
