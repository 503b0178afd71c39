#include "core/cluster/cf_tree.h"

#include <optional>

#include "core/base/statistics.h"

namespace tessera {
namespace {

struct CfNode {
    std::vector<ClusterFeature> entries;
    /// One for each entry; none in a leaf.
    std::vector<CfNode> children;
};

class CfTree {
public:
    CfTree(const LikelihoodSpace& space, int branches, int levels)
        : space_(space), branches_(branches), levels_(levels) {}

    void add(const ClusterFeature& feature) {
        insert(feature);
        while (depth_ > levels_) rebuild();
    }

    std::vector<ClusterFeature> leafEntries() {
        std::vector<ClusterFeature> entries;
        forLeaves(root_, [&](CfNode& leaf) { std::ranges::move(leaf.entries, std::back_inserter(entries)); });
        return entries;
    }

private:
    static void forLeaves(CfNode& node, const std::function<void(CfNode&)>& visit) {
        if (node.children.empty()) visit(node);
        for (CfNode& child : node.children) forLeaves(child, visit);
    }

    void insert(const ClusterFeature& feature) {
        auto sibling = descend(root_, feature);
        if (!sibling) return;
        CfNode above;
        adopt(above, std::move(root_));
        adopt(above, std::move(*sibling));
        root_ = std::move(above);
        ++depth_;
    }

    /// Gives the node's new sibling, if it had to split.
    std::optional<CfNode> descend(CfNode& node, const ClusterFeature& feature) {
        std::size_t closest = 0;
        double least = kInfinity;
        for (std::size_t entry = 0; entry < node.entries.size(); ++entry) {
            if (const double distance = space_.distance(node.entries[entry], feature); distance < least) {
                least = distance;
                closest = entry;
            }
        }
        if (node.children.empty() && least > threshold_) {
            node.entries.push_back(feature);
        } else if (auto sibling = node.children.empty() ? std::nullopt : descend(node.children[closest], feature)) {
            node.entries[closest] = summary(node.children[closest]);
            adopt(node, std::move(*sibling));
        } else {
            space_.absorb(node.entries[closest], feature);
        }
        return countOf(node.entries) > branches_ ? std::optional(splitOff(node)) : std::nullopt;
    }

    ClusterFeature summary(const CfNode& node) const {
        ClusterFeature sum = node.entries[0];
        for (std::size_t entry = 1; entry < node.entries.size(); ++entry) space_.absorb(sum, node.entries[entry]);
        return sum;
    }

    void adopt(CfNode& parent, CfNode child) const {
        parent.entries.push_back(summary(child));
        parent.children.push_back(std::move(child));
    }

    Eigen::MatrixXd pairDistances(const CfNode& node, double diagonal) const {
        Eigen::MatrixXd distances = Eigen::MatrixXd::Constant(countOf(node.entries), countOf(node.entries), diagonal);
        for (Index a = 0; a < distances.rows(); ++a) {
            for (Index b = 0; b < a; ++b)
                distances(a, b) = distances(b, a) = space_.distance(node.entries[a], node.entries[b]);
        }
        return distances;
    }

    /// Around the farthest pair.
    CfNode splitOff(CfNode& node) const {
        const Eigen::MatrixXd distances = pairDistances(node, -kInfinity);
        Index stays = 0;
        Index leaves = 0;
        distances.maxCoeff(&stays, &leaves);
        CfNode whole = std::exchange(node, {});
        CfNode sibling;
        for (Index entry = 0; entry < distances.rows(); ++entry) {
            CfNode& side = distances(entry, leaves) < distances(entry, stays) ? sibling : node;
            side.entries.push_back(std::move(whole.entries[entry]));
            if (!whole.children.empty()) side.children.push_back(std::move(whole.children[entry]));
        }
        return sibling;
    }

    void rebuild() {
        std::vector<double> gaps{0};
        forLeaves(root_, [&](const CfNode& leaf) {
            if (leaf.entries.size() > 1) gaps.push_back(pairDistances(leaf, kInfinity).minCoeff());
        });
        threshold_ = std::max(2 * threshold_, medianOf(gaps));
        const auto entries = leafEntries();
        root_ = {};
        depth_ = 1;
        for (const ClusterFeature& entry : entries) insert(entry);
    }

    const LikelihoodSpace& space_;
    int branches_;
    int levels_;
    CfNode root_;
    int depth_ = 1;
    /// Just above rounding error, so that equal rows share an entry.
    double threshold_ = 1e-9;
};

}  // namespace

std::vector<ClusterFeature> precluster(const LikelihoodSpace& space, int branches, int levels,
                                       const RunContext& context) {
    CfTree tree(space, branches, levels);
    ClusterFeature feature;
    for (Index row = 0; row < space.rows(); ++row) {
        if (row % 1024 == 0) context.checkStop();
        space.load(row, feature);
        tree.add(feature);
    }
    return tree.leafEntries();
}

}  // namespace tessera
