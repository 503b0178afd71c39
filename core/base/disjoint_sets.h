#pragma once

#include "core/base/labels.h"

namespace tessera {

/// Items that are joined into ever larger groups.
class DisjointSets {
public:
    explicit DisjointSets(Index count) : parents_(allRows(count)) {}

    int find(int item) {
        while (parents_[item] != item) item = parents_[item] = parents_[parents_[item]];
        return item;
    }

    /// False if they were one group already. A group goes by its lowest item.
    bool unite(int a, int b) {
        a = find(a);
        b = find(b);
        parents_[std::max(a, b)] = std::min(a, b);
        return a != b;
    }

    Labels labels() {
        Labels labels(parents_.size());
        for (int item = 0; item < countOf(labels); ++item) labels[item] = find(item);
        return compacted(std::move(labels));
    }

private:
    Rows parents_;
};

/// A link of a spanning tree or a step of a hierarchy.
struct Edge {
    int from = 0;
    int to = 0;
    double weight = 0;
};

/// The k groups that are left after following the first of the edges of a tree.
inline Labels cutTree(const std::vector<Edge>& edges, int k) {
    DisjointSets sets(countOf(edges) + 1);
    for (int edge = 0; edge < countOf(edges) + 1 - k; ++edge) sets.unite(edges[edge].from, edges[edge].to);
    return sets.labels();
}

}  // namespace tessera
