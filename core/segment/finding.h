#pragma once

#include <optional>

#include "core/base/estimate.h"
#include "core/base/limits.h"
#include "core/base/notice.h"
#include "core/ensemble/consensus.h"
#include "core/ensemble/member_rows.h"
#include "core/ensemble/sweep.h"
#include "core/evaluate/quality.h"
#include "core/segment/classifier.h"

namespace tessera {

/// Beyond these, further principal axes cost repeated clustering much time and tell it little.
inline constexpr int kSearchedColumns = 40;

/// Numbers of segments.
struct CountRange {
    int fewest = 0;
    int most = limits::kPoolLabels;

    bool holds(int k) const { return k >= fewest && k <= most; }
};

/// How a solution does on a study's goal.
struct GoalScore {
    /// The share of the inputs' variance that its segments explain.
    double likeness = kMissing;
    /// The same of the goal, on held-out customers.
    Estimate explained;
    /// Each segment's held-out rate or mean amount.
    std::vector<double> means;
    /// No other with as many segments is better in both.
    bool onFront = false;
};

/// One way of dividing a stage's sample.
struct Solution {
    /// A baseline is compared, but has no say in the consensus. The last kind is made for the study's goal.
    enum class Kind : std::uint8_t { Base, Baseline, Consensus, ForGoal };

    std::string method;
    std::string name;
    Kind kind = Kind::Base;
    Labels labels;
    /// A base clustering's say in the consensus.
    double weight = 1;
    int k = 0;
    int askedK = 0;
    std::vector<Index> sizes;
    Quality quality;
    Agreement agreement{kMissing, kMissing};
    bool onFront = false;
    bool knee = false;
    bool bestForK = false;
    std::string note;
    /// The places of the inputs that a base clustering saw; empty for all.
    Rows features;
    /// A base clustering that the user has switched off.
    bool off = false;
    /// The place of the solution that this one is the scoring model of, where the two differ much; else negative.
    int modelOf = -1;
    /// Null where a scoring model has yet to be fitted to the labels. A guide lacks its predictor, which is the
    /// finding's.
    std::shared_ptr<const Classifier> model;
    double logLikelihood = kMissing;
    GoalScore goal;
    /// For a solution that has learnt from the goal, each row's segment by its like that did not see that row.
    Labels heldOut;

    bool votes() const { return kind == Kind::Base && !off; }
    /// Its labels came with the data.
    bool isColumn() const { return method == "column"; }
};

/// The evidence on one number of segments.
struct CountScore {
    int k = 0;
    double score = 0;
    /// The place of the best solution with that number; negative where it is not known.
    int solution = -1;
};

/// What came of pursuing a goal.
struct GoalFinding {
    /// The recommendation explains more of the goal than chance would. Otherwise it is the one without a goal.
    bool real = false;
    /// By the recommendation, on customers who had no part in fitting or in choosing it.
    Estimate explained;
    /// By the predictor, customer by customer.
    Estimate ceiling;
    /// The place of the solution that is recommended without a goal.
    int blind = 0;
    std::shared_ptr<const Predictor> predictor;
};

/// What a strategy found, and which solution it recommends.
struct Finding {
    std::vector<Solution> solutions;
    int chosen = 0;
    /// Negative for none.
    int runnerUp = -1;
    std::string reason;
    /// The recommendation is a set of round groups, which centroids express best.
    bool compact = false;
    /// Fewer than the sample's, where the costly methods saw only some of its rows.
    Index fittedRows = 0;
    // Each of these may be empty.
    std::vector<double> bic;
    Sweep sweep;
    std::vector<CountScore> counts;
    /// What the counts' scores measure.
    std::string countMeasure;
    Notices notices;
    /// The place of a solution whose segments the evidence shows to be real groups, though they overlap; else negative.
    int overlapping = -1;
    /// The space in which the solutions were found, where that is not the inputs' own.
    Basis basis;
    /// The places of the inputs in which the recommended classes do not differ.
    Rows idle;
    /// Null without a goal.
    std::shared_ptr<const GoalFinding> goal;

    /// With everything that scoring needs; the solution must have a model.
    Classifier modelOf(const Solution& solution) const {
        Classifier whole = *solution.model;
        if (whole.guide.weight > 0) whole.guide.predictor = goal->predictor;
        return whole;
    }
};

struct FindRequest {
    Settings settings;
    /// 0 lets the strategy choose.
    int k = 0;
    Seed seed = 0;
    /// Follows the long-tail paper to the letter.
    bool asPrinted = false;
    /// Columns of the file that join the pool.
    std::vector<Member> given;
    std::function<void(const std::vector<FrontPoint>&)> onFront;
    /// What the strategy's choice must lie within; may be empty.
    std::optional<CountRange> range;

    /// The numbers of segments that were asked for, or else the strategy's `usual` ones.
    CountRange counts(CountRange usual = {}) const { return k > 0 ? CountRange{k, k} : range.value_or(usual); }
};

/// What a strategy does where the user's settings do not say otherwise. It runs by this, and the forms show it.
struct Design {
    MemberRows members;
    Names consensus;
    Settings defaults;
    /// What it does beyond that, in words; may be empty.
    std::string remark;
};

/// A way from points to solutions.
struct Strategy {
    std::string key;
    std::string label;
    std::string help;
    Params params;
    Finding (*find)(const Dataset& data, const FindRequest& request, const RunContext& context);
    Design (*design)(const FindRequest& request, Index rows);
    /// Adds a consensus that needs the points as well as the pool; may be null.
    void (*ownConsensus)(Finding& finding, const Dataset& data, int k, const FindRequest& request,
                         const RunContext& context) = nullptr;
};

const std::vector<Strategy>& strategies();
const Strategy& strategy(std::string_view key);

/// The pool of a finding's base clusterings.
Pool poolOf(const Finding& finding, const RunContext& context);

}  // namespace tessera
