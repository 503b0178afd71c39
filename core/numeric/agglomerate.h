#pragma once

#include "core/base/context.h"
#include "core/base/disjoint_sets.h"
#include "core/numeric/points.h"

namespace tessera {

/// Merges the closest two groups until one is left, and gives the merges in order. `distances` is symmetric; callers
/// bound its size. merge(a, b) joins b into a, and gives a function from (c, d(a, c), d(b, c)) to the new d(a, c).
template <class Merge>
std::vector<Edge> agglomerate(Eigen::MatrixXf distances, const Merge& merge, const RunContext& context) {
    constexpr float kGone = std::numeric_limits<float>::infinity();
    const int count = toInt(distances.rows());
    distances.diagonal().setConstant(kGone);
    Rows alive = allRows(count);
    Rows partner(count);
    // A lower bound on each group's least distance, made exact only when it is the least of all.
    Eigen::VectorXf bound(count);
    const auto look = [&](int group) {
        partner[group] = *std::ranges::min_element(alive, {}, [&](int other) { return distances(other, group); });
        bound[group] = distances(partner[group], group);
    };
    for (const int group : alive) look(group);
    std::vector<Edge> merges;
    while (alive.size() > 1) {
        const int a = *std::ranges::min_element(alive, {}, [&](int group) { return bound[group]; });
        const int b = partner[a];
        if (bound[b] == kGone || distances(b, a) != bound[a]) {
            look(a);
            continue;
        }
        context.checkStop();
        merges.push_back({a, b, bound[a]});
        std::erase(alive, b);
        bound[b] = kGone;
        const auto distanceTo = merge(a, b);
        for (const int c : alive) {
            if (c == a) continue;
            const auto distance = static_cast<float>(distanceTo(c, distances(c, a), distances(c, b)));
            distances(c, a) = distances(a, c) = distance;
            if (distance <= bound[c]) {
                bound[c] = distance;
                partner[c] = a;
            }
        }
        look(a);
    }
    return merges;
}

/// The spanning tree of greatest weight over all pairs of items, strongest edge first, in linear memory.
template <class Weight>
std::vector<Edge> maximumSpanningTree(int count, const Weight& weight, const RunContext& context) {
    std::vector<Edge> open;
    for (int item = 1; item < count; ++item) open.push_back({0, item, toReal(weight(0, item))});
    std::vector<Edge> tree;
    while (!open.empty()) {
        context.checkStop();
        const auto best = std::ranges::max_element(open, {}, &Edge::weight);
        tree.push_back(std::exchange(*best, open.back()));
        open.pop_back();
        const int added = tree.back().to;
        for (Edge& edge : open) {
            if (const double offer = weight(added, edge.to); offer > edge.weight) edge = {added, edge.to, offer};
        }
    }
    std::ranges::stable_sort(tree, std::greater(), &Edge::weight);
    return tree;
}

}  // namespace tessera
