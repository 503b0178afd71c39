#pragma once

#include "core/predict/cuts.h"

namespace tessera {

/// What a tree is grown on: for each row, how its guess should change, and how sure that is.
class Residuals {
public:
    /// `wanted` has a column for each part of the goal. For squared error, every curvature is 1.
    Residuals(const Points& wanted, const Eigen::ArrayXf& curvatures);

    /// A column for each row: 1, its curvature, then its parts, padded to whole SIMD registers.
    Eigen::ArrayXXf entries;
    Index parts = 0;
};

struct GrowthLimits {
    int leaves = 2;
    int depth = 1;
    /// In rows.
    double smallestLeaf = 1;
    /// Added to each leaf's curvature, which pulls the values of small leaves towards 0.
    float ridge = 0;
    bool speakableOnly = false;
};

struct GrownTree {
    Tree tree;
    /// A row for each leaf: its Newton step in each part of the goal.
    Points steps;
};

/// Makes the split that gains most, again and again, from histograms of the rows' bins.
GrownTree growTree(const Cuts& cuts, const Rows& rows, const Residuals& residuals, const GrowthLimits& limits);

}  // namespace tessera
