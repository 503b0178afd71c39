#pragma once

#include "core/numeric/points.h"

namespace tessera {

/// A decision tree over the encoder's coordinates. Its first splits alone are a smaller tree.
struct Tree {
    /// Split s takes the rows of `leaf` whose coordinate reaches the threshold, and makes them leaf s + 1.
    struct Split {
        int leaf = 0;
        int column = 0;
        double threshold = 0;
        /// The threshold in the input's own units, for a number.
        double spoken = 0;
    };
    /// One step on the way to a leaf.
    struct Turn {
        Split split;
        bool reaches = true;
    };

    std::vector<Split> splits;

    int leafCount() const { return countOf(splits) + 1; }
    Tree withLeaves(int most) const { return {{splits.begin(), splits.begin() + std::min(most, leafCount()) - 1}}; }
    /// From the root down.
    std::vector<Turn> pathTo(int leaf) const;

    template <class Matrix>
    Labels leavesOf(const Matrix& points) const {
        using Real = typename Matrix::Scalar;
        Labels leaves(points.rows());
        for (int made = 1; made < leafCount(); ++made) {
            const Split split = splits[made - 1];
            const Real* values = points.col(split.column).data();
            const auto threshold = static_cast<Real>(split.threshold);
            // Without a branch, so that the compiler takes several rows at a time.
            for (std::size_t row = 0; row < leaves.size(); ++row)
                leaves[row] +=
                    (made - split.leaf) * (toInt(leaves[row] == split.leaf) & toInt(values[row] >= threshold));
        }
        return leaves;
    }
};

/// A sum of small trees, which estimates the goal from the inputs.
struct Predictor {
    std::vector<Tree> trees;
    /// A column for each part of the goal. The first row is the starting value, and each tree's leaves follow in turn.
    Points values;
    /// The sums are log-odds, and the estimate is a chance.
    bool givesRates = false;

    /// A row for each point, and a column for each part of the goal.
    Eigen::MatrixXd predict(const Eigen::MatrixXd& points) const;
};

}  // namespace tessera
