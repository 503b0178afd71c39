#pragma once

#include "core/base/random.h"
#include "core/numeric/nearest.h"

namespace tessera {

/// Gaps are sought among this many rows at most, since finding neighbours is quadratic.
inline constexpr Index kGapRows = 5000;

/// Whether a column is a measurement. Yes-or-no columns and small counts have gaps by their nature, which prove nothing.
bool isContinuous(const Dataset& data, const FeatureBlock& feature);

Rows continuousColumns(const Dataset& data);

/// The continuous columns, with each rounded value spread over its step; no columns if there are none.
Points continuousPart(const Dataset& data, Seed seed);

/// Judges whether groups are divided by sparse ground, or are only slices of one cloud. It compares the links between
/// neighbours that join two groups with those that the thinnest cut through either group's middle would sever.
class GapTest {
public:
    GapTest(Points points, const RunContext& context);

    /// For the two least divided groups, allowing for chance. Below 1, every group is divided from every other. Above 2, it is only a lower bound.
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
    /// Where the points lie along one line, their places on it; otherwise empty.
    std::vector<double> line_;
};

/// Structureless data of the same size: one bell-shaped cloud with the same correlations, in which each measurement has
/// the same skew, and each other column the same values.
Dataset structureless(const Dataset& data, Seed seed);

}  // namespace tessera
