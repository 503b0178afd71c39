#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <numeric>
#include <ranges>
#include <span>

#include "core/base/types.h"

namespace tessera {

/// One more than the highest label.
int clusterCount(std::span<const std::int32_t> labels);
std::vector<Index> clusterSizes(std::span<const std::int32_t> labels);
/// Numbers the clusters 0, 1, ... by first appearance, so that equal partitions become equal vectors.
Labels compacted(Labels labels);
/// The same for 64-bit hashes, of which two that should differ are equal once in 10^19.
Labels numberedByAppearance(std::span<const std::uint64_t> hashes);
/// Numbers the clusters from the largest down, dropping empty ones.
Labels orderedBySize(Labels labels);
Rows allRows(Index count);

/// The rows of each cluster.
std::vector<Rows> rowsByCluster(std::span<const std::int32_t> labels, int k);
/// Each label replaced by its entry in `names`; kNoLabel stays.
Labels renumbered(Labels labels, const Labels& names);

/// 0 to count - 1, by ascending key; ties keep their order.
template <class Key>
Rows orderBy(Index count, const Key& key) {
    Rows order = allRows(count);
    std::ranges::stable_sort(order, [&](std::int32_t a, std::int32_t b) { return key(a) < key(b); });
    return order;
}

/// The first of 0 to count - 1 with the highest key.
template <class Key>
int argMax(Index count, const Key& key) {
    int best = 0;
    for (int i = 1; i < count; ++i) {
        if (key(i) > key(best)) best = i;
    }
    return best;
}

/// The place of each item in `order`.
Rows inverted(const Rows& order);

template <class Values>
auto gather(const Values& values, std::span<const std::int32_t> rows) {
    std::vector<typename Values::value_type> picked;
    picked.reserve(rows.size());
    for (const auto row : rows) picked.push_back(values[row]);
    return picked;
}

}  // namespace tessera
