#include "core/cluster/twostep.h"

#include "core/base/parallel.h"
#include "core/cluster/cf_tree.h"
#include "core/numeric/agglomerate.h"

namespace tessera {
namespace {

const Param kTwoStepBranches{.key = "twostep.branches",
                             .label = "TwoStep: branches",
                             .help = "The width of the tree that sums the rows up. Wider keeps more detail.",
                             .kind = ParamKind::Integer,
                             .fallback = "8",
                             .min = 4,
                             .max = 12,
                             .expert = true,
                             .tuned = true};

std::vector<Labels> twoStepLabelings(const Dataset& data, const ClusterRequest& request, const RunContext& context) {
    const TwoStep model(data, request.settings, context);
    return parallelMap(std::ssize(request.ks), context, [&](Index i) {
        return model.labels(request.ks[i] > 0 ? request.ks[i] : model.count(1, 15).k, context);
    });
}

}  // namespace

TwoStep::TwoStep(const Dataset& data, const Settings& settings, const RunContext& context)
    : space_(data), entries_(precluster(space_, settings.integer(kTwoStepBranches), 3, context)) {
    std::vector<ClusterFeature> groups = entries_;
    Eigen::MatrixXf distances(groups.size(), groups.size());
    for (Index a = 0; a < distances.rows(); ++a) {
        for (Index b = 0; b < a; ++b)
            distances(a, b) = distances(b, a) = static_cast<float>(space_.distance(groups[a], groups[b]));
    }
    const auto merge = [&](int a, int b) {
        space_.absorb(groups[a], groups[b]);
        return [&, a](int c, float, float) { return space_.distance(groups[a], groups[c]); };
    };
    merges_ = agglomerate(std::move(distances), merge, context);
}

TwoStepCount TwoStep::count(int minK, int maxK) const {
    const int most = std::min(std::max(15, maxK), countOf(entries_));
    // The cost of going from j clusters to one fewer.
    const auto mergeCost = [&](int j) { return j > countOf(entries_) ? 0 : merges_[entries_.size() - j].weight; };
    double cost = 0;
    for (const ClusterFeature& entry : entries_) cost += entry.cost;
    for (const Edge& merge : merges_) cost += merge.weight;
    TwoStepCount count{.k = 1};
    for (int j = 1; j <= most; cost -= mergeCost(++j))
        count.bic.push_back(2 * cost + j * space_.parameters() * std::log(toReal(space_.rows())));

    const auto drop = [&](int j) { return count.bic[j - 1] - count.bic[j]; };
    if (most > 1 && drop(1) > 0) {
        int coarse = 2;
        while (coarse < most && drop(coarse) >= 0.04 * drop(1)) ++coarse;
        const int first = std::clamp(minK, 2, most);
        const auto ratio = [&](int i) { return mergeCost(first + i) / std::max(mergeCost(first + i + 1), 1e-12); };
        const Rows ranked = orderBy(std::max(1, std::min(coarse, maxK) - first + 1), [&](int i) { return -ratio(i); });
        const bool clear = ranked.size() == 1 || ratio(ranked[0]) > 1.15 * ratio(ranked[1]);
        count.k = first + (clear ? ranked[0] : std::max(ranked[0], ranked[1]));
    }
    count.k = std::clamp(count.k, minK, maxK);
    return count;
}

Labels TwoStep::labels(int k, const RunContext& context) const {
    const Labels groupOfEntry = cutTree(merges_, std::min(k, countOf(entries_)));
    std::vector<ClusterFeature> groups;
    for (std::size_t entry = 0; entry < entries_.size(); ++entry) {
        if (groupOfEntry[entry] == countOf(groups)) {
            groups.push_back(entries_[entry]);
        } else {
            space_.absorb(groups[groupOfEntry[entry]], entries_[entry]);
        }
    }
    Labels labels(space_.rows());
    forBlocks(space_.rows(), 4096, context, [&](Index begin, Index end) {
        ClusterFeature feature;
        std::vector<double> distances(groups.size());
        for (Index row = begin; row < end; ++row) {
            space_.load(row, feature);
            std::ranges::transform(groups, distances.begin(),
                                   [&](const auto& group) { return space_.distance(group, feature); });
            labels[row] = toInt(std::ranges::min_element(distances) - distances.begin());
        }
    });
    return labels;
}

Clusterer twoStepClusterer() {
    return {"twostep",
            "TwoStep",
            "The method of SPSS, for numbers and categories together. It ignores feature weights.",
            {&kTwoStepBranches},
            twoStepLabelings,
            {.choosesK = true, .needsOwnColumns = true, .eyeForGaps = 2}};
}

}  // namespace tessera
