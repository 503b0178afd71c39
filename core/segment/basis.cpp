#include "core/segment/basis.h"

#include "core/numeric/agglomerate.h"
#include "core/numeric/dense.h"

namespace tessera {
namespace {

/// The mean correlation between two groups of inputs that makes them one theme.
constexpr double kThemeCorrelation = 0.45;
/// Fewer outvote nothing, so they form a theme only where the level or the mix alone is asked for.
constexpr std::size_t kFewestToOutvote = 4;

}  // namespace

Basis Basis::of(const Dataset& data, const Settings& settings, const RunContext& context) {
    const std::string asked = settings.text(kBasis);
    Rows numbers;
    for (const FeatureBlock& feature : data.features) {
        const auto values = data.points.col(feature.firstColumn);
        if (feature.columns == 1 && values.minCoeff() < values.maxCoeff())
            numbers.push_back(toInt(feature.firstColumn));
    }
    if (asked == "inputs" || numbers.size() < 2) return {};

    const Eigen::MatrixXd correlation = correlationsOf(pickColumns(data.points, numbers));
    std::vector<double> sizes(numbers.size(), 1);
    const auto averageLinkage = [&](int a, int b) {
        sizes[a] += sizes[b];
        const double share = sizes[b] / sizes[a];
        return [share](int /*other*/, double toA, double toB) { return std::lerp(toA, toB, share); };
    };
    DisjointSets sets(std::ssize(numbers));
    for (const Edge& merge : agglomerate((1 - correlation.array().abs()).cast<float>(), averageLinkage, context)) {
        if (1 - merge.weight >= kThemeCorrelation) sets.unite(merge.from, merge.to);
    }

    Basis basis;
    const Labels themeOf = sets.labels();
    for (const Rows& members : rowsByCluster(themeOf, clusterCount(themeOf))) {
        if (members.size() < (asked == "both" ? kFewestToOutvote : 2)) continue;
        Theme& theme = basis.themes.emplace_back(Theme{gather(numbers, members)});
        for (const auto member : members) theme.signs.push_back(correlation(member, members[0]) < 0 ? -1 : 1);
        // Under "both", the level of nine inputs has the say of three.
        theme.level = asked == "mix" ? 0 : asked == "level" ? 1 : std::pow(toReal(members.size()), -0.25);
        theme.mix = asked == "level" ? 0 : 1;
    }
    return basis;
}

}  // namespace tessera
