#pragma once

#include "core/predict/targets.h"
#include "core/segment/finding.h"

namespace tessera {

/// Measures how much of the goal is explained, always on rows that had no part in the guess at them.
class Judge {
public:
    /// For each row whose goal is known, by how much a guess lowers its squared error from that of the plain mean.
    using Gains = Eigen::ArrayXf;

    Judge(const Points& points, const Targets& targets);

    Gains gainsOf(const Points& guesses) const;
    /// A row's guess is the mean of its segment over the other folds. `byFold` has every row's segment by each fold's
    /// model, or one labelling for all folds.
    Gains gainsOf(std::span<const Labels> byFold) const;

    Estimate explainedBy(const Gains& gains) const;
    /// Over the rows of all folds but this one.
    double explainedOutside(const Gains& gains, int fold) const;
    /// Takes the gains of that fold's rows from `other`.
    void splice(Gains& gains, const Gains& other, int fold) const;

    GoalScore scoreOf(const Solution& solution, const Gains& gains) const;

private:
    const Targets& targets_;
    /// The first rows, which are enough to measure likeness.
    Points leading_;
    /// The fold and the plain mean's squared error, for each known row.
    Eigen::ArrayXi folds_;
    Eigen::ArrayXf plainErrors_;
};

}  // namespace tessera
