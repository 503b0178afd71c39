#pragma once

#include <span>

#include "core/base/types.h"

namespace tessera {

/// One more than the highest label.
int clusterCount(std::span<const std::int32_t> labels);
std::vector<Index> clusterSizes(std::span<const std::int32_t> labels);
/// Numbers the clusters 0, 1, ... by first appearance, so that equal partitions become equal vectors.
Labels compacted(Labels labels);
/// Numbers the clusters from the largest down, dropping empty ones.
Labels orderedBySize(Labels labels);
Rows allRows(Index count);

template <class Values>
auto gather(const Values& values, std::span<const std::int32_t> rows) {
    std::vector<typename Values::value_type> picked;
    picked.reserve(rows.size());
    for (const auto row : rows) picked.push_back(values[row]);
    return picked;
}

}  // namespace tessera
