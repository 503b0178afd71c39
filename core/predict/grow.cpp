#include "core/predict/grow.h"

#include "core/base/labels.h"

namespace tessera {
namespace {

constexpr Index kLanes = 4;
enum Entry : std::uint8_t { kCount, kCurvature, kFirstPart };

/// A smaller gain, for each row, is rounding.
constexpr double kLeastGain = 1e-7;

class Grower {
public:
    Grower(const Cuts& cuts, const Residuals& residuals, const GrowthLimits& limits)
        : cuts_(cuts), residuals_(residuals), limits_(limits), firstBins_{0} {
        for (const Cuts::Feature& feature : cuts.features)
            firstBins_.push_back(firstBins_.back() + countOf(feature.cuts) + 1);
    }

    GrownTree grow(const Rows& rows) {
        GrownTree grown;
        std::vector<Leaf> leaves{{.rows = rows, .histogram = histogramOf(rows)}};
        findBestCut(leaves[0]);
        while (countOf(leaves) < limits_.leaves) {
            const int parent = argMax(std::ssize(leaves), [&](int leaf) { return leaves[leaf].gain; });
            if (leaves[parent].gain <= kLeastGain * toReal(rows.size())) break;
            grown.tree.splits.emplace_back(cuts_.features[leaves[parent].feature].cuts[leaves[parent].cut]).leaf =
                parent;
            leaves.push_back(divide(leaves[parent], countOf(leaves) + 1 < limits_.leaves));
        }
        grown.steps.resize(std::ssize(leaves), residuals_.parts);
        for (int leaf = 0; leaf < countOf(leaves); ++leaf) {
            const Eigen::ArrayXf& totals = leaves[leaf].totals;
            grown.steps.row(leaf) = totals.segment(kFirstPart, residuals_.parts) / (totals[kCurvature] + limits_.ridge);
        }
        return grown;
    }

private:
    struct Leaf {
        Rows rows;
        /// A column for each bin of each feature, with the sums of its rows' entries.
        Eigen::ArrayXXf histogram;
        int depth = 0;
        Eigen::ArrayXf totals;

        // Its best cut, and the totals of the rows that reach it.
        double gain = 0;
        int feature = 0;
        int cut = 0;
        Eigen::ArrayXf reaching;
    };

    Eigen::ArrayXXf histogramOf(const Rows& rows) const {
        const Index width = residuals_.entries.rows();
        const Index features = cuts_.bins.rows();
        Eigen::ArrayXXf histogram = Eigen::ArrayXXf::Zero(width, firstBins_.back());
        const int* firstBins = firstBins_.data();
        for (Index lane = 0; lane < width; lane += kLanes) {
            float* sums = histogram.data() + lane;
            for (const auto row : rows) {
                const Eigen::Array4f own = residuals_.entries.col(row).segment<kLanes>(lane);
                const std::uint8_t* bins = cuts_.bins.col(row).data();
                for (Index f = 0; f < features; ++f)
                    Eigen::Array4f::MapAligned(sums + (firstBins[f] + bins[f]) * width) += own;
            }
        }
        return histogram;
    }

    double merit(const auto& sums) const {
        return sums.segment(kFirstPart, residuals_.parts).square().sum() /
               (std::max(0.0F, sums[kCurvature]) + limits_.ridge);
    }

    void findBestCut(Leaf& leaf) const {
        leaf.gain = 0;
        leaf.totals = leaf.histogram.leftCols(firstBins_[1]).rowwise().sum();
        const double undivided = merit(leaf.totals);
        Eigen::ArrayXf reaching;
        for (int f = 0; f < countOf(cuts_.features) && leaf.depth < limits_.depth; ++f) {
            const Cuts::Feature& feature = cuts_.features[f];
            reaching = leaf.totals;
            for (int cut = 0; cut < countOf(feature.cuts) && (feature.speakable || !limits_.speakableOnly); ++cut) {
                const auto bin = leaf.histogram.col(firstBins_[f] + cut);
                if (feature.categorical) {
                    reaching = bin;
                } else {
                    reaching -= bin;
                }
                if (std::min(reaching[kCount], leaf.totals[kCount] - reaching[kCount]) < limits_.smallestLeaf) continue;
                const double gain = merit(reaching) + merit(leaf.totals - reaching) - undivided;
                if (gain > leaf.gain)
                    std::tie(leaf.gain, leaf.feature, leaf.cut, leaf.reaching) = std::tie(gain, f, cut, reaching);
            }
        }
    }

    /// Gives the new leaf, and leaves the rest in the parent.
    Leaf divide(Leaf& parent, bool growsOn) const {
        Leaf child{.depth = ++parent.depth, .totals = parent.reaching};
        parent.totals -= parent.reaching;
        parent.gain = 0;
        if (!growsOn || parent.depth == limits_.depth) return child;

        const bool categorical = cuts_.features[parent.feature].categorical;
        child.rows.resize(parent.rows.size());
        std::size_t moved = 0;
        std::size_t kept = 0;
        // Both lists take each row and one keeps it, since a branch here would be guessed wrong half of the time.
        for (const auto row : parent.rows) {
            const int bin = cuts_.bins(parent.feature, row);
            const bool reaches = categorical ? bin == parent.cut : bin > parent.cut;
            child.rows[moved] = parent.rows[kept] = row;
            moved += toInt(reaches);
            kept += toInt(!reaches);
        }
        child.rows.resize(moved);
        parent.rows.resize(kept);

        // The larger side's histogram is what the smaller's leaves over.
        child.histogram = histogramOf(moved < kept ? child.rows : parent.rows);
        parent.histogram -= child.histogram;
        if (moved >= kept) parent.histogram.swap(child.histogram);
        findBestCut(parent);
        findBestCut(child);
        return child;
    }

    const Cuts& cuts_;
    const Residuals& residuals_;
    const GrowthLimits& limits_;
    std::vector<int> firstBins_;
};

}  // namespace

Residuals::Residuals(const Points& wanted, const Eigen::ArrayXf& curvatures)
    : entries(Eigen::ArrayXXf::Zero((kFirstPart + wanted.cols() + kLanes - 1) / kLanes * kLanes, wanted.rows())),
      parts(wanted.cols()) {
    entries.row(kCount) = 1;
    entries.row(kCurvature) = curvatures;
    for (Index part = 0; part < parts; ++part) entries.row(kFirstPart + part) = wanted.col(part);
}

GrownTree growTree(const Cuts& cuts, const Rows& rows, const Residuals& residuals, const GrowthLimits& limits) {
    if (cuts.features.empty() || rows.empty()) return {{}, Points::Zero(1, residuals.parts)};
    return Grower(cuts, residuals, limits).grow(rows);
}

}  // namespace tessera
