#pragma once

#include "core/base/random.h"
#include "core/numeric/nearest.h"

namespace tessera {

/// The rows among which to seek gaps, ascending: at most 5,000, since finding neighbours is quadratic. Filled-in values
/// pile up on the median and look like a group, so rows with any are left out while enough others remain.
Rows gapRows(const Dataset& data);

/// The rows, from the lowest value up.
Rows ascending(const Eigen::VectorXf& values);

/// Whether a column is a measurement. Yes-or-no columns and small counts have gaps by their nature, which prove
/// nothing.
bool isContinuous(const Dataset& data, const FeatureBlock& feature);

/// Columns in which to look for gaps.
struct GapView {
    Rows columns;
    /// Closeness must stay below this. It is low where the columns are only some of the inputs, and were picked.
    double bar = 1;
};

/// The continuous columns; and those of them that are flat or two-humped, since bell-shaped noise in the others can
/// drown their gaps. None if there are no measurements.
std::vector<GapView> gapViews(const Dataset& data);

/// The view's columns, with each rounded value spread over its step.
Points pointsIn(const Dataset& data, const GapView& view, Seed seed);

/// Judges whether groups are divided by sparse ground, or are only slices of one cloud. It compares the links between
/// neighbours that join two groups with those that the thinnest cut through either group's middle would sever.
class GapTest {
public:
    GapTest(Points points, const RunContext& context);

    /// For the two least divided groups, allowing for chance. Below 1, every group is divided from every other. From 1
    /// up, it is only a lower bound.
    double closeness(const Labels& labels) const;

    /// The share of all links that join different groups.
    double leak(const Labels& labels) const;

    const Points& points() const { return points_; }

private:
    struct Link {
        std::int32_t to = 0;
        float strength = 0;
    };

    double sweepFrom(std::int32_t& start, const Labels& labels) const;
    double crossSection(const Rows& rows, const Labels& labels) const;

    Points points_;
    /// Each row's links, in both directions.
    std::vector<std::vector<Link>> links_;
    /// Each row's typical squared distance to its neighbours.
    std::vector<float> reach_;
};

/// The closeness of groups that were found with `seed`, at its worst on other spreadings of the rounded values. Among
/// few rows one spreading leaves gaps by chance, and a search finds them.
double confirmedCloseness(const Dataset& data, const GapView& view, const Labels& labels, Seed seed,
                          const RunContext& context);

}  // namespace tessera
