#pragma once

#include "core/base/context.h"
#include "core/latent/responses.h"

namespace tessera {

/// Latent classes on their way to the highest likelihood, by EM. A category has its own shares in each class. An
/// ordered item has one set of odds for all, which each class tilts towards high or low scores by one shift, as the
/// factor does by one loading (the adjacent-category model).
class ClassFit {
public:
    /// One class, without a factor. The classical model has no prior, so that it reaches the plain maximum.
    ClassFit(const Responses& responses, bool classical);

    /// From a class for each row.
    ClassFit(const Responses& responses, const Labels& classOfRow);

    /// Until a step gains less than `tolerance` in log-likelihood.
    ClassFit& converge(double tolerance, int mostSteps, const RunContext& context);

    // Starts for other models.
    /// The class as two, whose log odds differ from its own by plus and minus `tilts`, which are by cell.
    ClassFit withClassSplit(int parent, const Eigen::VectorXf& tilts) const;
    ClassFit withClassesJoined(int kept, int gone) const;
    /// With a factor that tilts the ordered items so; with none if `tilts` is empty.
    ClassFit withFactor(const Eigen::VectorXf& tilts) const;
    ClassFit on(const Responses& other) const;
    /// Items that do not earn their parameters get one distribution for all classes. They stay in for the factor.
    ClassFit withIdleItemsPooled() const;

    int k() const { return toInt(shares_.size()); }
    bool hasFactor() const { return hasFactor_; }
    const Responses& responses() const { return *responses_; }
    const Eigen::VectorXf& shares() const { return shares_; }
    bool isPooled(int item) const { return items_[item].pooled; }

    double logLikelihood() const { return logLikelihood_; }
    /// The log-likelihood less a price for each parameter. An item whose classes do not differ by that price counts
    /// as pooled. Higher is better.
    double evidence() const;
    /// By pattern.
    const Eigen::VectorXf& factors() const { return factors_; }
    Labels likeliestClasses() const;
    Labels classOfEachRow() const;
    /// The mean chance of a row's likeliest class.
    double certainty() const;
    /// About the log-likelihood that joining the two would lose.
    double costOfJoining(int a, int b) const;

    Mixture mixture() const;

private:
    struct ItemFit {
        /// A row for each class and a column for each answer.
        Eigen::MatrixXf logOdds;
        /// For an ordered item: each class's, and how many rows' worth of variance it rests on.
        Eigen::VectorXf shifts;
        Eigen::VectorXf precisions;
        float loading = 0;
        bool pooled = false;
    };

    void expect();
    void maximise();
    void maximiseCategory(int place);
    void maximiseOrdered(int place);
    /// What the item's differences between classes add to the log-likelihood, and what their parameters cost.
    std::pair<double, double> gainAndPrice(int place) const;
    double priceOfParameter() const;
    auto countsOf(int place) const {
        return counts_.block(0, responses_->items[place].firstCell + 1, k(), responses_->items[place].answers);
    }

    const Responses* responses_;
    bool classical_;
    bool hasFactor_ = false;
    Eigen::VectorXf shares_;
    std::vector<ItemFit> items_;

    // Of the last E-step, as in kernels::ExpectationOutput.
    Eigen::MatrixXf counts_;
    Eigen::VectorXf factorSums_;
    Eigen::MatrixXf states_;
    Eigen::MatrixXf blankStates_;
    Eigen::MatrixXf chances_;
    Eigen::VectorXf factors_;
    Eigen::VectorXf logLikelihoods_;
    double logLikelihood_ = -kInfinity;
};

}  // namespace tessera
