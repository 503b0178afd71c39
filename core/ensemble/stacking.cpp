#include "core/ensemble/stacking.h"

#include "core/base/labels.h"
#include "core/evaluate/agreement.h"
#include "core/numeric/assignment.h"
#include "core/numeric/lloyd.h"

namespace tessera {

Labels relabelled(const Labels& labels, const Labels& reference, Weights weights) {
    Labels names = bestMatching(jaccard(contingency(labels, reference, weights)));
    int fresh = clusterCount(reference);
    for (auto& name : names) {
        if (name == kNoLabel) name = fresh++;
    }
    return renumbered(labels, names);
}

Labels stack(const Points& points, const std::vector<Member>& members, const StackingOptions& options,
             const RunContext& context) {
    Points stacked = points;
    for (const Member& member : members) {
        const Labels labels = relabelled(member.labels, members[0].labels);
        const auto strength =
            static_cast<float>(options.strength * (options.oneHot ? std::max(member.weight, 0.0) : member.weight));
        const Index first = stacked.cols();
        stacked.conservativeResize(Eigen::NoChange, first + (options.oneHot ? clusterCount(labels) : 1));
        stacked.rightCols(stacked.cols() - first).setZero();
        for (Index row = 0; row < stacked.rows(); ++row) {
            if (labels[row] == kNoLabel) continue;
            stacked(row, first + (options.oneHot ? labels[row] : 0)) =
                options.oneHot ? strength : strength * static_cast<float>(labels[row]);
        }
    }
    return kMeans(stacked, {.k = options.k, .seed = options.seed}, context).labels;
}

}  // namespace tessera
