#include "core/base/labels.h"

#include <algorithm>
#include <numeric>

namespace tessera {

int clusterCount(std::span<const std::int32_t> labels) { return labels.empty() ? 0 : std::ranges::max(labels) + 1; }

std::vector<Index> clusterSizes(std::span<const std::int32_t> labels) {
    std::vector<Index> sizes(clusterCount(labels));
    for (const auto label : labels) {
        if (label != kNoLabel) ++sizes[label];
    }
    return sizes;
}

Labels compacted(Labels labels) {
    Labels renumbered(clusterCount(labels), kNoLabel);
    std::int32_t next = 0;
    for (auto& label : labels) {
        if (label == kNoLabel) continue;
        if (renumbered[label] == kNoLabel) renumbered[label] = next++;
        label = renumbered[label];
    }
    return labels;
}

Labels orderedBySize(Labels labels) {
    labels = compacted(std::move(labels));
    const auto sizes = clusterSizes(labels);
    Rows order = allRows(std::ssize(sizes));
    std::ranges::stable_sort(order, std::greater(), [&](std::int32_t cluster) { return sizes[cluster]; });
    Labels rank(order.size());
    for (std::int32_t place = 0; place < std::ssize(order); ++place) rank[order[place]] = place;
    for (auto& label : labels) {
        if (label != kNoLabel) label = rank[label];
    }
    return labels;
}

Rows allRows(Index count) {
    Rows rows(count);
    std::iota(rows.begin(), rows.end(), 0);
    return rows;
}

}  // namespace tessera
