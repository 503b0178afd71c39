#include "core/predict/boosting.h"

#include "core/base/parallel.h"
#include "core/predict/grow.h"

namespace tessera {
namespace {

constexpr float kLearningRate = 0.2F;
constexpr GrowthLimits kSmallTree{.leaves = 4, .depth = 2, .smallestLeaf = 20, .ridge = 5};
/// Each tree is a few lines of the exported query.
constexpr int kMostRounds = 150;
constexpr int kRoundsBetweenChecks = 5;
/// It stops after so many checks in which the held-out error has not fallen by this share.
constexpr int kPatience = 2;
constexpr double kWorthwhileFall = 5e-4;
/// Rows times features that a round may read, which bounds the time for wide tables.
constexpr Index kMostCells = 1'000'000;
constexpr Index kFewestLearningRows = 5'000;
/// Keeps log-odds finite.
constexpr float kLeastRate = 1e-4F;

class Booster {
public:
    Booster(const Points& points, const Cuts& cuts, const Targets& targets, int fold)
        : points_(points), cuts_(cuts), targets_(targets), rows_(targets.outside(fold)) {
        rows_.resize(std::min(std::ssize(rows_),
                              std::max(kFewestLearningRows, kMostCells / std::max<Index>(1, cuts.bins.rows()))));
        Eigen::ArrayXXf start = targets.meanOver(rows_);
        if (targets.areRates) start = (start.max(kLeastRate) / (1 - start).max(kLeastRate)).log();
        predictor_ = {{}, start, targets.areRates};
        sums_ = start.replicate(points.rows(), 1);
    }

    void addTree() {
        const Eigen::ArrayXXf guesses = estimates();
        Eigen::ArrayXf curvatures = Eigen::ArrayXf::Ones(guesses.rows());
        if (targets_.areRates) curvatures = (guesses * (1 - guesses)).rowwise().maxCoeff();
        GrownTree grown = growTree(cuts_, rows_, {targets_.values - guesses.matrix(), curvatures}, kSmallTree);
        grown.steps *= kLearningRate;

        const Labels leaves = grown.tree.leavesOf(points_);
        for (Index part = 0; part < sums_.cols(); ++part) {
            for (Index row = 0; row < sums_.rows(); ++row) sums_(row, part) += grown.steps(leaves[row], part);
        }
        Points& values = predictor_.values;
        values.conservativeResize(values.rows() + grown.steps.rows(), Eigen::NoChange);
        values.bottomRows(grown.steps.rows()) = grown.steps;
        predictor_.trees.push_back(std::move(grown.tree));
    }

    Points estimates() const { return targets_.areRates ? Points(1 / (1 + (-sums_.array()).exp())) : sums_; }
    const Predictor& predictor() const { return predictor_; }

private:
    const Points& points_;
    const Cuts& cuts_;
    const Targets& targets_;
    Rows rows_;
    Predictor predictor_;
    Points sums_;
};

CrossFit snapshotOf(const std::vector<Booster>& boosters, const Targets& targets) {
    CrossFit fit{boosters.back().predictor(), {}, targets.values};
    for (const Booster& booster : boosters) fit.estimates.push_back(booster.estimates());
    for (Index row = 0; row < fit.heldOut.rows(); ++row)
        fit.heldOut.row(row) = fit.estimates[targets.folds[row]].row(row);
    return fit;
}

}  // namespace

CrossFit crossFit(const Points& points, const Cuts& cuts, const Targets& targets, const RunContext& context) {
    std::vector<Booster> boosters;
    for (int fold = 0; fold <= Targets::kFolds; ++fold) boosters.emplace_back(points, cuts, targets, fold);

    CrossFit best;
    double leastError = kInfinity;
    for (int rounds = 0, idleChecks = 0; rounds < kMostRounds && idleChecks < kPatience;
         rounds += kRoundsBetweenChecks) {
        parallelFor(std::ssize(boosters), context, [&](Index fold) {
            for (int round = 0; round < kRoundsBetweenChecks; ++round) {
                context.checkStop();
                boosters[fold].addTree();
            }
        });
        CrossFit fit = snapshotOf(boosters, targets);
        const double error = pickRows(fit.heldOut - targets.values, targets.known).cast<double>().squaredNorm();
        idleChecks = error < (1 - kWorthwhileFall) * leastError ? 0 : idleChecks + 1;
        if (error >= leastError) continue;
        leastError = error;
        best = std::move(fit);
    }
    return best;
}

}  // namespace tessera
