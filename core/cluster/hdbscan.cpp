#include "core/cluster/hdbscan.h"

#include "core/base/disjoint_sets.h"
#include "core/numeric/nearest.h"

namespace tessera {
namespace {

const Param kHdbscanMinSize{.key = "hdbscan.min_size",
                            .label = "HDBSCAN: smallest group",
                            .help = "Dense spots with fewer rows are not groups.",
                            .kind = ParamKind::Integer,
                            .fallback = "0",
                            .unsetLabel = "2% of the rows",
                            .expert = true,
                            .tuned = true};
const Param kHdbscanNeighbours{.key = "hdbscan.neighbours",
                               .label = "HDBSCAN: neighbours",
                               .help = "Density is measured over this many rows. More smooth over thin bridges.",
                               .kind = ParamKind::Integer,
                               .fallback = "0",
                               .max = 200,
                               .unsetLabel = "Automatic",
                               .expert = true,
                               .tuned = true};

/// The minimum spanning tree under mutual reachability, shortest edge first.
std::vector<Edge> reachabilityTree(const Points& points, int neighbours, const RunContext& context) {
    constexpr float kNever = std::numeric_limits<float>::infinity();
    const Neighbours near = nearestNeighbours(points, points, neighbours, context);
    // The rows outside the tree stay packed at the front of all these.
    Tiles open(points);
    Rows rows = allRows(points.rows());
    std::vector<float> cores(open.padded(), kNever);
    std::vector<float> reach(open.padded(), kNever);
    std::vector<float> distances(open.padded());
    Rows sources(open.padded());
    for (const auto row : rows) cores[row] = near.squaredDistances[(row + 1) * near.count - 1];
    std::vector<Edge> tree;
    for (Index left = points.rows() - 1, added = 0; left > 0; --left) {
        if (left % 64 == 0) context.checkStop();
        const int row = std::exchange(rows[added], rows[left]);
        const float core = cores[added];
        for (int column = 0; column < open.dimensions(); ++column) open.at(added, column) = open.at(left, column);
        cores[added] = cores[left];
        reach[added] = reach[left];
        sources[added] = sources[left];
        cores[left] = reach[left] = kNever;
        const auto range = open.range(0, left);
        kernels::leastDistances(range, rowByRow(points.row(row)), distances.data());
        added = kernels::relax(std::span(distances).first(range.tiles * kTile), cores.data(), core, row, reach.data(),
                               sources.data());
        tree.push_back({sources[added], rows[added], std::sqrt(reach[added])});
    }
    std::ranges::stable_sort(tree, {}, &Edge::weight);
    return tree;
}

/// The hierarchy of the groups that reach a least size. Children come before their parents.
class CondensedTree {
public:
    CondensedTree(const std::vector<Edge>& edges, int minSize) : edges_(edges), home_(edges.size() + 1, kNoLabel) {
        DisjointSets sets(std::ssize(home_));
        // For each set: its rows while it is small, and then its group.
        std::vector<Rows> loose = rowsByCluster(allRows(std::ssize(home_)), countOf(home_));
        Labels group(home_.size(), kNoLabel);
        for (int row = 0; minSize == 1 && row < countOf(home_); ++row) join(group[row] = newGroup(), loose[row], 0);
        for (int edge = 0; edge < countOf(edges); ++edge) {
            const int one = sets.find(edges[edge].from);
            const int other = sets.find(edges[edge].to);
            const auto [a, b] = std::minmax(one, other);
            const double density = 1 / std::max(edges[edge].weight, 1e-9);
            sets.unite(a, b);
            if (group[a] != kNoLabel && group[b] != kNoLabel && edges[edge].weight > 0) {
                group[a] = newParent(group[a], group[b], edge, density);
                continue;
            }
            if (group[a] != kNoLabel && group[b] != kNoLabel) groups_[group[b]].parent = group[a];
            loose[a].insert(loose[a].end(), loose[b].begin(), loose[b].end());
            if (group[a] == kNoLabel) group[a] = group[b];
            if (group[a] == kNoLabel && countOf(loose[a]) >= minSize) group[a] = newGroup();
            if (group[a] != kNoLabel) join(group[a], loose[a], density);
        }
    }

    int splitCount() const {
        return toInt(std::ranges::count_if(groups_, [](const Group& g) { return g.edge >= 0; }));
    }

    /// The groups that are split: with k = 0 those whose children hold the greater excess of mass.
    Labels labels(int k, bool placeNoise) const {
        const std::vector<bool> split = k > 0 ? highestSplits(k - 1) : stableSplits();
        std::vector<bool> cut(edges_.size());
        for (std::size_t g = 0; g < groups_.size(); ++g) {
            if (split[g]) cut[groups_[g].edge] = true;
        }
        DisjointSets sets(std::ssize(home_));
        for (std::size_t edge = 0; edge < edges_.size(); ++edge) {
            if (!cut[edge]) sets.unite(edges_[edge].from, edges_[edge].to);
        }
        Labels labels = sets.labels();
        for (std::size_t row = 0; row < labels.size() && !placeNoise; ++row) {
            if (home_[row] != kNoLabel && split[home_[row]]) labels[row] = kNoLabel;
        }
        return labels;
    }

private:
    struct Group {
        int parent = -1;
        /// The edge that joins its two children; negative for a leaf.
        int edge = -1;
        double size = 0;
        double stability = 0;
    };

    int newGroup() {
        groups_.emplace_back();
        return countOf(groups_) - 1;
    }

    void join(int group, Rows& rows, double density) {
        groups_[group].size += toReal(rows.size());
        groups_[group].stability += density * toReal(rows.size());
        for (const auto row : std::exchange(rows, {})) home_[row] = group;
    }

    int newParent(int a, int b, int edge, double density) {
        const double size = groups_[a].size + groups_[b].size;
        groups_.push_back({-1, edge, size, size * density});
        for (const int child : {a, b}) {
            groups_[child].parent = countOf(groups_) - 1;
            groups_[child].stability -= groups_[child].size * density;
        }
        return countOf(groups_) - 1;
    }

    std::vector<bool> highestSplits(int count) const {
        std::vector<bool> split(groups_.size());
        for (int g = countOf(groups_) - 1; g >= 0 && count > 0; --g) {
            split[g] = groups_[g].edge >= 0;
            count -= split[g] ? 1 : 0;
        }
        return split;
    }

    std::vector<bool> stableSplits() const {
        std::vector<double> below(groups_.size());
        for (std::size_t g = 0; g < groups_.size(); ++g) {
            if (groups_[g].parent >= 0) below[groups_[g].parent] += std::max(below[g], groups_[g].stability);
        }
        std::vector<bool> split(groups_.size());
        for (int g = countOf(groups_) - 1; g >= 0; --g) {
            const Group& group = groups_[g];
            split[g] = group.edge >= 0 && (group.parent < 0 || (split[group.parent] && below[g] > group.stability));
        }
        return split;
    }

    const std::vector<Edge>& edges_;
    std::vector<Group> groups_;
    /// The first group that each row belongs to.
    Labels home_;
};

std::vector<Labels> hdbscanLabelings(const Dataset& data, const ClusterRequest& request, const RunContext& context) {
    const Points points = pickRows(data.points, Random(request.seed).sample(data.points.rows(), kHdbscanRows));
    const int rows = toInt(points.rows());
    int minSize = toInt(request.settings.integer(kHdbscanMinSize) * points.rows() / data.points.rows());
    minSize = minSize > 1 ? minSize : std::clamp(rows / 4, 1, std::max(5, rows / 50));
    int neighbours = request.settings.integer(kHdbscanNeighbours);
    if (neighbours == 0) neighbours = std::min(minSize, std::clamp(rows / 100, 3, 10));
    const auto edges = reachabilityTree(points, neighbours, context);
    const Rows nearest =
        rows < data.points.rows() ? nearestNeighbours(points, data.points, 1, context).rows : allRows(rows);
    std::vector<Labels> labelings;
    const CondensedTree usual(edges, minSize);
    for (const int k : request.ks) {
        context.checkStop();
        // Smaller groups count only where that many cannot be had otherwise.
        std::optional<CondensedTree> finer;
        for (int size = minSize / 2; size >= 1 && (finer ? *finer : usual).splitCount() < k - 1; size /= 2)
            finer.emplace(edges, size);
        labelings.push_back(
            gather((finer ? *finer : usual).labels(k, request.settings.flag(kHdbscanPlaceNoise)), nearest));
    }
    return labelings;
}

}  // namespace

Clusterer hdbscanClusterer() {
    return {"hdbscan",
            "HDBSCAN",
            "Dense regions of any shape, with sparse ground between them.",
            {&kHdbscanMinSize, &kHdbscanNeighbours, &kHdbscanPlaceNoise},
            hdbscanLabelings,
            {.choosesK = true, .needsFewColumns = true, .eyeForGaps = 5}};
}

}  // namespace tessera
