#include "core/cluster/som.h"

#include "core/base/parallel.h"
#include "core/numeric/dense.h"
#include "core/numeric/lloyd.h"
#include "core/numeric/nearest.h"

namespace tessera {
namespace {

/// The grid laid over the two main axes of the data, so that the map starts ordered and owes nothing to chance.
Points flatStart(const Points& points, int rows, int columns) {
    const Eigenpairs axes = symmetricEigenpairs(covarianceOf(points));
    const auto along = [&](Index axis, int place, int places) -> Eigen::RowVectorXf {
        axis = std::min(axis, axes.values.size() - 1);
        const double offset = (2.0 * place + 1 - places) / places;
        return (offset * std::sqrt(std::max(0.0, axes.values[axis])) * axes.vectors.col(axis))
            .transpose()
            .cast<float>();
    };
    Points units = points.colwise().mean().replicate(rows * columns, 1);
    for (int unit = 0; unit < units.rows(); ++unit)
        units.row(unit) += along(0, unit % columns, columns) + along(1, unit / columns, rows);
    return units;
}

int squarestRows(int units) {
    int rows = toInt(std::sqrt(units));
    while (units % rows != 0) --rows;
    return rows;
}

}  // namespace

Labels trainSom(const Points& points, int rows, int columns, Seed seed, const RunContext& context) {
    const int count = rows * columns;
    const Points sample = pickRows(points, Random(seed).sample(points.rows(), 10'000));
    const Tiles tiles(sample);
    Points units = flatStart(sample, rows, columns);
    // Batch training: each unit moves to the mean of its own and its grid neighbours' rows, as the radius shrinks.
    constexpr int kEpochs = 15;
    const double widest = std::max(0.6, std::max(rows, columns) / 3.0);
    for (int epoch = 0; epoch < kEpochs; ++epoch) {
        const double radius = widest * std::pow(0.35 / widest, epoch / (kEpochs - 1.0));
        const Labels labels = nearestCentres(tiles, units, context).centre;
        Points pull = Points::Zero(count, count);
        for (const auto unit : labels) ++pull(0, unit);
        for (int a = count - 1; a >= 0; --a) {
            for (int b = 0; b < count; ++b) {
                const double steps = std::hypot(a / columns - b / columns,
                                                a % columns - b % columns);  // NOLINT(bugprone-integer-division)
                pull(a, b) = pull(0, b) * static_cast<float>(std::exp(-steps * steps / (2 * radius * radius)) + 1e-20);
            }
            pull.row(a) /= pull.row(a).sum();
        }
        units = pull * clusterMeans(sample, labels, count);
    }
    // At radius zero, batch training is Lloyd's iteration.
    return refineCentres(points, units, {.iterations = count > 30 ? 3 : 100}, context).labels;
}

Clusterer somClusterer() {
    return {"som",
            "Self-organising map",
            "A small grid of typical customers, in which neighbours are alike.",
            {},
            [](const Dataset& data, const ClusterRequest& request, const RunContext& context) {
                return parallelMap(std::ssize(request.ks), context, [&](Index i) {
                    const int rows = squarestRows(request.ks[i]);
                    return trainSom(data.points, rows, request.ks[i] / rows, request.seed, context);
                });
            },
            {.quick = true, .eyeForGaps = 1}};
}

}  // namespace tessera
