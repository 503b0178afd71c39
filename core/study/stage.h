#pragma once

#include <optional>

#include "core/base/colour.h"
#include "core/explain/outcome_profile.h"
#include "core/explain/rules.h"
#include "core/prepare/sampling.h"
#include "core/recipe/preset.h"
#include "core/segment/trust.h"
#include "core/study/scoring_model.h"

namespace tessera {

/// The costly part of a stage. Edits and other choices of solution share it.
struct StageFit {
    /// Of the rows and inputs that it was made for.
    Seed key = 0;
    Index rows = 0;
    Encoder encoder;
    /// The customers that the solutions label.
    Rows sample;
    Finding finding;
    /// Each solution's share of value by cluster; empty without a measure of value.
    std::vector<std::vector<double>> valueShares;
    /// Empty unless the sample is smaller than the rows.
    std::vector<SampleFit> sampleFit;
    /// The same with every member on, if some are off. It only saves work, and is not stored.
    std::shared_ptr<const StageFit> whole;

    Rows membersOff() const;
};

/// A solution as its scoring model reproduces it.
struct Adoption {
    int solution = 0;
    Classifier classifier;
    /// With the model's sizes and scores.
    Solution shown;
    /// The share of the solution's rows that the model gives the same segment.
    double reproduced = 1;
    Trust trust;
    MappingAccuracy mapping;
    /// The pool's co-association between bands of rows, ordered by segment.
    std::vector<double> bands;
    Notices notices;
};

struct Segment {
    std::string code;
    /// What the study says of it; the recipe may reword that.
    Wording wording;
    Colour colour = 0;
    Index size = 0;
    double value = kMissing;
    double stability = kMissing;
    Rule rule;
    /// Its most clear-cut customers.
    Rows typical;
    /// Older projects lack it.
    std::optional<Verdict> verdict;
};

/// Segments side by side.
struct Breakdown {
    std::vector<Segment> segments;
    std::vector<Trait> traits;
    /// In the order of the preparation's.
    std::vector<OutcomeProfile> outcomes;

    /// The places of the segments that have members: by the goal, or else by value, or else by size, the highest first.
    Rows ranked() const;
};

struct Stage {
    std::string title;
    std::shared_ptr<const StageFit> fit;
    std::shared_ptr<const Adoption> adoption;
    /// Each cluster's own code, before merges.
    Names clusterCodes;
    StageModel model;
    /// Its own segments, against the customers that it divides.
    Breakdown breakdown;

    /// As it was found, whether or not it is in use.
    const Solution& solution(int place) const { return fit->finding.solutions[place]; }
    int solutionCount() const { return countOf(fit->finding.solutions); }
    bool hasGoalFront() const { return fit->finding.goal && fit->finding.goal->real; }
    /// The solution in use has learnt from the goal.
    bool followsGoal() const { return !solution(adoption->solution).heldOut.empty(); }
    /// Its key in the recipe's `choose`.
    std::string key() const { return model.parent.empty() ? "all" : model.parent; }
};

struct StageRequest {
    const StagePlan& plan;
    const Customers& customers;
    const Schema& schema;
    const Rows& rows;
    const Settings& recipe;
    /// Each baseline column, and its name in words.
    NameMap baselines;
    std::function<void(const std::vector<FrontPoint>&)> onFront;
    /// Empty where the stage has none. The customers' first outcomes are its results.
    std::span<const Outcome> goal;
};

Seed stageKey(const StageRequest& request);
StageFit fitStage(const StageRequest& request, const RunContext& context);
/// Combines the members again, but for those at the places `off`.
StageFit withoutMembers(std::shared_ptr<const StageFit> whole, const Rows& off, const StageRequest& request,
                        const RunContext& context);
Adoption adoptSolution(const StageFit& fit, int solution, const StageRequest& request, const RunContext& context);

/// Of the solutions at these places, on the rows on which the others got theirs.
std::vector<double> silhouettesOf(const StageFit& fit, const Rows& places, const Table& customers,
                                  const RunContext& context);

/// The sample's coordinates.
Dataset sampleOf(const StageFit& fit, const Table& customers, const RunContext& context);

}  // namespace tessera
