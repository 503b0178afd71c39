#include "core/segment/structureless.h"

#include "core/base/labels.h"
#include "core/base/statistics.h"
#include "core/numeric/dense.h"
#include "core/segment/gaps.h"

namespace tessera {
namespace {

/// Giving a bell curve another shape weakens its correlations, so they are measured and made up for, this many times
/// (Ruscio and Kaczetow 2008).
constexpr int kCorrections = 3;
/// The shares at which a smoothed measurement keeps its quantiles.
constexpr std::array kKnots{0.0, 0.005, 0.025, 0.07, 0.16, 0.5, 0.84, 0.93, 0.975, 0.995, 1.0};

/// The values that one input's known rows share out among themselves.
struct Margin {
    const FeatureBlock* feature = nullptr;
    Rows known;
    /// Ascending, for a number; for a category, the count of each level.
    std::vector<double> values;
};

std::vector<double> smoothed(const std::vector<double>& sorted) {
    std::vector<double> values;
    std::size_t knot = 1;
    for (std::size_t i = 0; i < sorted.size(); ++i) {
        const double share = (toReal(i) + 0.5) / toReal(sorted.size());
        while (kKnots[knot] < share) ++knot;
        values.push_back(std::lerp(quantile(sorted, kKnots[knot - 1]), quantile(sorted, kKnots[knot]),
                                   (share - kKnots[knot - 1]) / (kKnots[knot] - kKnots[knot - 1])));
    }
    return values;
}

Margin marginOf(const Dataset& data, int input, Margins margins) {
    const FeatureBlock& feature = data.features[input];
    Margin margin{&feature, allRows(data.points.rows())};
    if (data.blanks.size() > 0) std::erase_if(margin.known, [&](int row) { return data.blanks(row, input); });
    for (Index level = 0; feature.categorical && level < feature.columns; ++level)
        margin.values.push_back(
            toReal((data.points.col(feature.firstColumn + level)(margin.known).array() > 0).count()));
    if (feature.columns > 1) return margin;
    const Eigen::VectorXd values = data.points.col(feature.firstColumn)(margin.known).cast<double>();
    margin.values = sortedValues({values.data(), margin.known.size()});
    if (margins == Margins::Smoothed && isContinuous(data, feature)) margin.values = smoothed(margin.values);
    return margin;
}

/// Gives the input's known rows their values in the order of the bell curves.
void shape(Points& out, const Margin& margin, const Points& bells, const Points& original) {
    const Index first = margin.feature->firstColumn;
    const Index width = margin.feature->columns;
    if (!margin.feature->categorical) {
        const Rows order = gather(margin.known, ascending(bells.col(first)(margin.known)));
        const Rows donors = width == 1 ? Rows() : gather(margin.known, ascending(original.col(first)(margin.known)));
        for (std::size_t i = 0; i < order.size() && width == 1; ++i)
            out(order[i], first) = static_cast<float>(margin.values[i]);
        for (std::size_t i = 0; i < donors.size(); ++i)
            out.block(order[i], first, 1, width) = original.block(donors[i], first, 1, width);
        return;
    }
    // From the rarest level up, each takes the rows that are highest on its own curve.
    const float height = original.middleCols(first, width).maxCoeff();
    Rows left = margin.known;
    out.middleCols(first, width)(left, Eigen::all).setZero();
    for (const auto level : orderBy(width, [&](int place) { return margin.values[place]; })) {
        const auto taken = left.end() - std::min(std::ssize(left), static_cast<Index>(margin.values[level]));
        std::ranges::nth_element(left, taken, {}, [&](int row) { return std::pair(bells(row, first + level), row); });
        for (auto row = taken; row != left.end(); ++row) out(*row, first + level) = height;
        left.erase(taken, left.end());
    }
}

}  // namespace

Dataset structureless(const Dataset& data, Margins margins, Seed seed) {
    Random random(seed);
    // Each column is one bell curve in another order.
    Points noise(data.points.rows(), data.points.cols());
    std::vector<float> bell(noise.rows());
    for (float& value : bell) value = static_cast<float>(random.normal());
    for (auto column : noise.colwise()) {
        random.shuffle(bell);
        column = Eigen::VectorXf::Map(bell.data(), noise.rows());
    }
    std::vector<Margin> all;
    all.reserve(data.features.size());
    for (int input = 0; input < countOf(data.features); ++input) all.push_back(marginOf(data, input, margins));

    const Eigen::MatrixXd wanted = correlationsOf(data.points);
    Eigen::MatrixXd asked = wanted;
    Dataset null = data;
    for (int round = 0; round <= kCorrections; ++round) {
        if (round > 0) asked += wanted - correlationsOf(null.points);
        const Eigenpairs axes = symmetricEigenpairs(asked);
        // The symmetric root changes smoothly from round to round, which lets the corrections settle.
        const Points bells =
            noise *
            (axes.vectors * axes.values.cwiseMax(0).cwiseSqrt().asDiagonal() * axes.vectors.transpose()).cast<float>();
        for (const Margin& margin : all) shape(null.points, margin, bells, data.points);
    }
    return null;
}

}  // namespace tessera
