#include "core/base/labels.h"
#include "core/base/limits.h"
#include "core/base/parallel.h"
#include "core/evaluate/agreement.h"
#include "core/goal/candidates.h"
#include "core/numeric/assignment.h"
#include "core/numeric/nearest.h"
#include "core/predict/grow.h"
#include "core/segment/strategies.h"

namespace tessera {
namespace {

/// Plain rules have this many more leaves than segments, and no more conditions than this each.
constexpr int kSpareLeaves = 2;
constexpr int kMostConditions = 4;

/// A tree with what it was grown on.
struct Taught {
    Tree tree;
    /// For every row, though only `rows` count.
    const Points* values = nullptr;
    Rows rows;
};

Taught teach(const GoalGround& ground, const Points& values, Rows rows, GrowthLimits bounds) {
    bounds.smallestLeaf = std::max<double>(limits::kFewestShown, std::ceil(ground.minShare * toReal(rows.size())));
    bounds.speakableOnly = true;
    const Residuals residuals(values.rowwise() - pickRows(values, rows).colwise().mean(),
                              Eigen::ArrayXf::Ones(values.rows()));
    Tree tree = growTree(ground.cuts, rows, residuals, bounds).tree;
    return {std::move(tree), &values, std::move(rows)};
}

/// Joins the two groups of leaves that differ least (Ward's criterion) until k are left, and numbers them from the
/// highest down.
Labels joinedLeaves(Points means, std::vector<Index> sizes, int k) {
    Labels groups = allRows(means.rows());
    for (Rows left = groups; countOf(left) > k;) {
        std::tuple<double, int, int> closest{kInfinity, 0, 0};
        for (const auto a : left) {
            for (const auto b : left | std::views::take_while([&](int other) { return other < a; }))
                closest = std::min(closest, {toReal(sizes[a] * sizes[b]) / toReal(sizes[a] + sizes[b]) *
                                                 (means.row(a) - means.row(b)).squaredNorm(),
                                             a, b});
        }
        const auto [cost, from, into] = closest;
        sizes[into] += sizes[from];
        means.row(into) +=
            (means.row(from) - means.row(into)) * static_cast<float>(toReal(sizes[from]) / toReal(sizes[into]));
        std::ranges::replace(groups, from, into);
        std::erase(left, from);
    }
    const Rows order =
        orderBy(means.rows(), [&](int group) { return std::pair(groups[group] != group, -means(group, 0)); });
    return renumbered(groups, inverted(order));
}

/// Without the splits that end in the same segment on both sides.
LeafRules pruned(LeafRules rules) {
    auto& splits = rules.tree.splits;
    for (int made = countOf(splits); made > 0; --made) {
        const int parent = splits[made - 1].leaf;
        const bool dividedAgain = std::ranges::any_of(splits | std::views::drop(made), [&](const Tree::Split& later) {
            return later.leaf == made || later.leaf == parent;
        });
        if (dividedAgain || rules.segments[made] != rules.segments[parent]) continue;
        splits.erase(splits.begin() + made - 1);
        rules.segments.erase(rules.segments.begin() + made);
        for (Tree::Split& split : splits) split.leaf -= toInt(split.leaf > made);
    }
    return rules;
}

/// The rules, and every row's segment.
std::pair<LeafRules, Labels> segmentsOf(const Taught& taught, int leaves, int k, const Points& points) {
    const Tree tree = taught.tree.withLeaves(leaves);
    const Labels leafOfRow = tree.leavesOf(points);
    const Labels taughtLeaves = gather(leafOfRow, taught.rows);
    auto sizes = clusterSizes(taughtLeaves);
    sizes.resize(tree.leafCount());
    const Labels segments =
        joinedLeaves(clusterMeans(pickRows(*taught.values, taught.rows), taughtLeaves, tree.leafCount()), sizes, k);
    return {pruned({tree, segments}), renumbered(leafOfRow, segments)};
}

/// `taught` has each fold's tree, and last that of all rows.
std::optional<GoalCandidate> candidateFrom(const std::vector<Taught>& taught, Solution solution, int leaves,
                                           const GoalGround& ground) {
    const int k = solution.askedK = solution.k;
    LeafRules rules;
    std::tie(rules, solution.labels) = segmentsOf(taught.back(), leaves, k, ground.points);
    if (clusterCount(solution.labels) < k || smallestShare(solution.labels) < ground.minShare) return std::nullopt;
    solution.model = std::make_shared<Classifier>(
        Classifier{.prototypes = {clusterMeans(ground.points, solution.labels, k), allRows(k)}, .rules = rules});

    std::vector<Labels> byFold;
    solution.heldOut = solution.labels;
    for (int fold = 0; fold < Targets::kFolds; ++fold) {
        const Labels& labels = byFold.emplace_back(segmentsOf(taught[fold], leaves, k, ground.points).second);
        // A fold's segment stands for the final one with which it shares most rows.
        const Labels partners = bestMatching(contingency(labels, solution.labels));
        for (std::size_t row = 0; row < labels.size(); ++row) {
            if (ground.targets.folds[row] == fold) solution.heldOut[row] = partners[labels[row]];
        }
    }
    return GoalCandidate{std::move(solution), std::move(byFold)};
}

}  // namespace

std::vector<GoalCandidate> treeCandidates(const GoalGround& ground, const std::vector<int>& ks,
                                          const RunContext& context) {
    const int most = std::ranges::max(ks);
    const auto onGoal = parallelMap(Targets::kFolds + 1, context, [&](Index fold) {
        return teach(ground, ground.targets.values, ground.targets.outside(toInt(fold)),
                     {.leaves = most, .depth = most});
    });
    // An estimate needs no outcome, so a fold's own rows may teach too.
    const auto onEstimate = parallelMap(Targets::kFolds + 1, context, [&](Index fold) {
        return teach(ground, ground.fit.estimates[fold], allRows(ground.points.rows()),
                     {.leaves = most + kSpareLeaves, .depth = kMostConditions});
    });
    auto made = parallelMap(2 * std::ssize(ks), context, [&](Index task) {
        const int k = ks[task / 2];
        if (task % 2 == 0)
            return candidateFrom(
                onGoal, {.method = "tree", .name = phrase("Decision tree"), .kind = Solution::Kind::Baseline, .k = k},
                k, ground);
        return candidateFrom(
            onEstimate, {.method = "rules", .name = phrase("Plain rules"), .kind = Solution::Kind::ForGoal, .k = k},
            k + kSpareLeaves, ground);
    });
    std::vector<GoalCandidate> candidates;
    for (auto& candidate : made) {
        if (candidate) candidates.push_back(std::move(*candidate));
    }
    return candidates;
}

}  // namespace tessera
