#include "core/numeric/nearest.h"

#include "core/base/labels.h"
#include "core/base/parallel.h"

namespace tessera {

Nearest nearestCentres(const Tiles<float>& points, const Points& centres, const RunContext& context) {
    Nearest nearest{Labels(points.padded()), std::vector<float>(points.padded())};
    const auto flat = rowByRow(centres);
    forBlocks(points.rows(), 8192, context, [&](Index begin, Index end) {
        kernels::nearest(points.range(begin, end), flat, &nearest.centre[begin], &nearest.squaredDistance[begin]);
    });
    nearest.centre.resize(points.rows());
    nearest.squaredDistance.resize(points.rows());
    return nearest;
}

Labels nearestLabels(const Points& points, const Points& centres, const RunContext& context) {
    return nearestCentres(Tiles(points), centres, context).centre;
}

Points clusterMeans(const Points& points, const Labels& labels, int k, Weights weights) {
    Eigen::MatrixXd sums = Eigen::MatrixXd::Zero(points.cols(), k);
    Eigen::VectorXd masses = Eigen::VectorXd::Constant(k, 1e-300);
    // A few columns at a time, since the numbers of a whole row lie too far apart for the cache.
    for (Index first = 0; first < points.cols(); first += 8) {
        const Index last = std::min(first + 8, points.cols());
        for (Index row = 0; row < points.rows(); ++row) {
            if (labels[row] == kNoLabel) continue;
            const double weight = weightOf(weights, row);
            if (first == 0) masses[labels[row]] += weight;
            for (Index column = first; column < last; ++column)
                sums(column, labels[row]) += weight * points(row, column);
        }
    }
    return (sums.transpose().array().colwise() / masses.array()).cast<float>();
}

Neighbours nearestNeighbours(const Points& points, const Points& queries, int count, const RunContext& context) {
    count = std::min(count, toInt(points.rows()));
    Neighbours found{count, Rows(queries.rows() * count), std::vector<float>(queries.rows() * count)};
    const Tiles tiles(points);
    forBlocks(queries.rows(), 256, context, [&](Index begin, Index end) {
        std::vector<float> distances(tiles.padded());
        std::vector<float> query(queries.cols());
        for (Index row = begin; row < end; ++row) {
            std::ranges::copy(queries.row(row), query.begin());
            kernels::leastDistances(tiles.all(), query, distances.data());
            std::fill(distances.begin() + tiles.rows(), distances.end(), std::numeric_limits<float>::infinity());
            kernels::leastFew(distances, std::span(found.rows).subspan(row * count, count),
                              std::span(found.squaredDistances).subspan(row * count, count));
        }
    });
    return found;
}

Labels neighbourVote(const Neighbours& neighbours, const Labels& labels) {
    Labels winners;
    for (std::size_t first = 0; first < neighbours.rows.size(); first += neighbours.count) {
        const Labels near = gather(labels, std::span(neighbours.rows).subspan(first, neighbours.count));
        winners.push_back(near[argMax(neighbours.count, [&](int i) { return std::ranges::count(near, near[i]); })]);
    }
    return winners;
}

}  // namespace tessera
