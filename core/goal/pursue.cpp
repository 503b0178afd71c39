#include "core/goal/pursue.h"

#include "core/base/labels.h"
#include "core/base/parallel.h"
#include "core/goal/candidates.h"
#include "core/goal/judge.h"
#include "core/numeric/dense.h"
#include "core/segment/strategies.h"

namespace tessera {
namespace {

/// The recommendation keeps at least this share of the likeness of the most alike with as many segments.
constexpr double kLikenessKept = 0.8;
/// Within that bound, a share of the goal counts this much beside the same share of likeness: it is what was asked for.
constexpr double kGoalPreference = 2.5;
/// More segments explain more as a matter of course, by about this power of their number.
constexpr double kUsualGrowth = 0.4;
/// With fewer known outcomes, no fold has enough to learn from.
constexpr std::size_t kFewestKnown = 50;

class GoalSearch {
public:
    GoalSearch(Finding& finding, const GoalRequest& request, const RunContext& context)
        : finding_(finding),
          solutions_(finding.solutions),
          request_(request),
          context_(context),
          judge_(request.points, request.targets) {}

    GoalFinding run() {
        GoalFinding found{.blind = finding_.chosen};
        const std::size_t blindCount = solutions_.size();
        judgeNewSolutions();
        if (request_.targets.known.size() >= kFewestKnown) search(found);
        if (found.real) return found;

        solutions_.resize(blindCount);
        solutions_[found.blind].goal.onFront = true;
        found.explained = solutions_[found.blind].goal.explained;
        found.predictor = nullptr;
        return found;
    }

private:
    void search(GoalFinding& found) {
        context_.report(phrase("Learning what tells {}", uncapitalised(request_.label)));
        const Cuts cuts = Cuts::of(request_.encoder, request_.inputs, request_.points, context_);
        const CrossFit fit = crossFit(request_.points, cuts, request_.targets, context_);
        found.predictor = std::make_shared<Predictor>(fit.predictor);
        found.ceiling = judge_.explainedBy(judge_.gainsOf(fit.heldOut));
        if (found.ceiling.low <= 0) return;

        context_.report(phrase("Trading likeness against {}", uncapitalised(request_.label)));
        addCandidates({request_.points, cuts, request_.targets, fit, request_.minShare, request_.seed});
        if (candidates_.empty()) return;

        // The best of many flatters itself, so each fold is judged by the point that the other folds would choose.
        Judge::Gains gains = gains_[candidates_[0]];
        for (int fold = 0; fold < Targets::kFolds; ++fold) judge_.splice(gains, gains_[recommendation(fold)], fold);
        found.explained = judge_.explainedBy(gains);
        found.real = found.explained.low > 0;
        if (found.real) recommend();
    }

    void judgeNewSolutions(const std::vector<std::vector<Labels>>& byFold = {}) {
        const Index first = std::ssize(gains_);
        gains_.resize(solutions_.size());
        parallelFor(std::ssize(solutions_) - first, context_, [&](Index i) {
            Solution& solution = solutions_[first + i];
            const Labels& labels = solution.heldOut.empty() ? solution.labels : solution.heldOut;
            gains_[first + i] =
                byFold.empty() || byFold[i].empty() ? judge_.gainsOf(std::span(&labels, 1)) : judge_.gainsOf(byFold[i]);
            solution.goal = judge_.scoreOf(solution, gains_[first + i]);
        });
    }

    /// Of the pool, its consensus and plain k-means, which is among them.
    const Labels* mostAlike(int k) const {
        const Solution& best = solutions_[argMax(std::ssize(solutions_), [&](int s) {
            return solutions_[s].k == k && !solutions_[s].isColumn() ? solutions_[s].goal.likeness : -1;
        })];
        return best.k == k ? &best.labels : nullptr;
    }

    void addCandidates(const GoalGround& ground) {
        const std::vector<int> ks = countsWithin(request_.counts, request_.points, request_.minShare);
        const Points compact = withoutFlatAxes(request_.points);
        // Beside themes or latent classes, the pool has no plain k-means of its own.
        for (const int k : ks) addPlainKMeans(finding_, compact, k, request_.seed, context_);
        judgeNewSolutions();

        auto made = parallelMap(std::ssize(ks) + 1, context_, [&](Index task) {
            if (task == std::ssize(ks)) return treeCandidates(ground, ks, context_);
            const Labels* start = mostAlike(ks[task]);
            return start ? guidedCandidates(ground, *start, context_) : std::vector<GoalCandidate>();
        });
        std::vector<std::vector<Labels>> byFold;
        for (GoalCandidate& candidate : made | std::views::join) {
            const auto repeats = [&](int other) {
                return solutions_[other].method == candidate.solution.method &&
                       solutions_[other].labels == candidate.solution.labels;
            };
            if (std::ranges::any_of(candidates_, repeats)) continue;
            if (candidate.solution.kind == Solution::Kind::ForGoal) candidates_.push_back(countOf(solutions_));
            solutions_.push_back(std::move(candidate.solution));
            byFold.push_back(std::move(candidate.byFold));
        }
        judgeNewSolutions(byFold);
    }

    /// For each number of segments, the candidate with the best sum of its shares of the most likeness and of the most
    /// goal. It is blind to the rows of that fold; no row is in fold kFolds.
    std::map<int, int> bestByK(int fold) const {
        std::map<int, Rows> rivals;
        std::vector<double> explained(solutions_.size());
        for (const auto place : candidates_) {
            rivals[solutions_[place].k].push_back(place);
            explained[place] = judge_.explainedOutside(gains_[place], fold);
        }
        const auto likeness = [&](int place) { return solutions_[place].goal.likeness; };
        std::map<int, int> best;
        for (const auto& [k, places] : rivals) {
            const double mostLikeness = likeness(std::ranges::max(places, {}, likeness));
            const double mostExplained = std::max(1e-9, std::ranges::max(gather(explained, places)));
            best[k] = std::ranges::max(places, {}, [&](int place) {
                return std::pair(likeness(place) >= kLikenessKept * mostLikeness,
                                 likeness(place) / mostLikeness + kGoalPreference * explained[place] / mostExplained);
            });
        }
        return best;
    }

    int recommendation(int fold) const {
        const std::map<int, int> best = bestByK(fold);
        return std::ranges::max_element(best, {},
                                        [&](const auto& entry) {
                                            const auto [k, place] = entry;
                                            return judge_.explainedOutside(gains_[place], fold) * preferenceFor(k) /
                                                   std::pow(k, kUsualGrowth);
                                        })
            ->second;
    }

    void markFront() {
        for (const auto place : candidates_) {
            GoalScore& own = solutions_[place].goal;
            own.onFront = std::ranges::none_of(candidates_, [&](int other) {
                const GoalScore& rival = solutions_[other].goal;
                return solutions_[other].k == solutions_[place].k && rival.likeness > own.likeness &&
                       rival.explained.value > own.explained.value;
            });
        }
    }

    void recommend() {
        markFront();
        finding_.runnerUp = std::exchange(finding_.chosen, recommendation(Targets::kFolds));
        finding_.countMeasure = phrase("Share of {} explained", uncapitalised(request_.label));
        finding_.counts.clear();
        for (const auto& [k, place] : bestByK(Targets::kFolds))
            finding_.counts.push_back({k, solutions_[place].goal.explained.value, place});

        const Solution& chosen = solutions_[finding_.chosen];
        GoalScore most = chosen.goal;
        for (const auto place : candidates_) {
            if (solutions_[place].k != chosen.k) continue;
            most.likeness = std::max(most.likeness, solutions_[place].goal.likeness);
            most.explained.value = std::max(most.explained.value, solutions_[place].goal.explained.value);
        }
        finding_.reason =
            phrase("It keeps {} of the likeness that {} segments can have, and gains {} of what they can tell of {}.",
                   percent(chosen.goal.likeness / most.likeness, 0), chosen.k,
                   percent(chosen.goal.explained.value / most.explained.value, 0), uncapitalised(request_.label));
        if (finding_.counts.size() > 1)
            finding_.reason += " " + phrase("Other numbers of segments tell less, or little more for their number.");
    }

    Finding& finding_;
    std::vector<Solution>& solutions_;
    const GoalRequest& request_;
    const RunContext& context_;
    Judge judge_;
    /// By the solutions' places.
    std::vector<Judge::Gains> gains_;
    /// The places of those that may be recommended.
    Rows candidates_;
};

}  // namespace

void pursueGoal(Finding& finding, const GoalRequest& request, const RunContext& context) {
    finding.goal = std::make_shared<GoalFinding>(GoalSearch(finding, request, context).run());
}

}  // namespace tessera
