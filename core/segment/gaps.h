#pragma once

#include "core/base/random.h"
#include "core/numeric/nearest.h"

namespace tessera {

inline double tune(const char* name, double usual) { return std::getenv(name) ? std::atof(std::getenv(name)) : usual; }

/// Gaps are sought among this many rows at most, since finding neighbours is quadratic.
inline constexpr Index kGapRows = 5000;

/// Whether a column is a measurement. Yes-or-no columns and small counts have gaps by their nature, which prove nothing.
bool isContinuous(const Dataset& data, const FeatureBlock& feature);

Rows continuousColumns(const Dataset& data);

/// The continuous columns, with each rounded value spread over its step; no columns if there are none.
Points continuousPart(const Dataset& data, Seed seed);

/// Judges whether groups are divided by sparse ground, or are only slices of one cloud.
class GapTest {
public:
    GapTest(Points points, const RunContext& context);

    /// How dense the ground between the two least divided groups is, beside the groups themselves, allowing for
    /// chance. Below 1, every group is divided from every other.
    double closeness(const Labels& labels) const;

    /// The share of links between neighbours that join different groups.
    double leak(const Labels& labels) const;

    const Points& points() const { return points_; }

private:
    double crossSection(const Rows& rows, const Labels& labels) const;

    Points points_;
    /// Each row's neighbours, in both directions.
    std::vector<Rows> links_;
};

/// Structureless data of the same size: one bell-shaped cloud with the same correlations, in which each measurement has
/// the same skew, and each other column the same values.
Dataset structureless(const Dataset& data, Seed seed);

}  // namespace tessera
