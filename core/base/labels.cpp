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
    Labels names(clusterCount(labels), kNoLabel);
    std::int32_t next = 0;
    for (const auto label : labels) {
        if (label != kNoLabel && names[label] == kNoLabel) names[label] = next++;
    }
    return renumbered(std::move(labels), names);
}

Labels numberedByAppearance(std::span<const std::uint64_t> hashes) {
    Rows firstRows(std::bit_ceil(2 * hashes.size()), -1);
    Labels numbers(hashes.size());
    for (std::int32_t row = 0, next = 0; row < countOf(hashes); ++row) {
        std::size_t slot = hashes[row] & (firstRows.size() - 1);
        while (firstRows[slot] >= 0 && hashes[firstRows[slot]] != hashes[row])
            slot = (slot + 1) & (firstRows.size() - 1);
        if (firstRows[slot] < 0) firstRows[slot] = row;
        numbers[row] = firstRows[slot] == row ? next++ : numbers[firstRows[slot]];
    }
    return numbers;
}

Labels orderedBySize(Labels labels) {
    labels = compacted(std::move(labels));
    const auto sizes = clusterSizes(labels);
    return renumbered(std::move(labels), inverted(orderBy(std::ssize(sizes), [&](int c) { return -sizes[c]; })));
}

std::vector<Rows> rowsByCluster(std::span<const std::int32_t> labels, int k) {
    std::vector<Rows> rows(k);
    for (std::int32_t row = 0; row < std::ssize(labels); ++row) {
        if (labels[row] != kNoLabel) rows[labels[row]].push_back(row);
    }
    return rows;
}

Labels renumbered(Labels labels, const Labels& names) {
    for (auto& label : labels) {
        if (label != kNoLabel) label = names[label];
    }
    return labels;
}

Rows inverted(const Rows& order) {
    Rows places(order.size());
    for (std::int32_t place = 0; place < std::ssize(order); ++place) places[order[place]] = place;
    return places;
}

Rows allRows(Index count) {
    Rows rows(count);
    std::iota(rows.begin(), rows.end(), 0);
    return rows;
}

}  // namespace tessera
