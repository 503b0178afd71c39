#include "core/evaluate/quality.h"

#include "core/base/labels.h"
#include "core/base/parallel.h"
#include "core/base/statistics.h"
#include "core/evaluate/silhouette.h"
#include "core/numeric/nearest.h"

namespace tessera {

Quality centroidQuality(const Points& points, const Labels& anyLabels) {
    const Labels labels = compacted(anyLabels);
    const int k = clusterCount(labels);
    if (k < 2) return {};
    const Eigen::MatrixXd means = clusterMeans(points, labels, k).transpose().cast<double>();
    Eigen::VectorXd sizes = Eigen::VectorXd::Zero(k);
    Eigen::VectorXd spreads = Eigen::VectorXd::Zero(k);
    std::vector<double> squares(labels.size());
    for (Index column = 0; column < points.cols(); ++column) {
        for (Index row = 0; row < points.rows(); ++row)
            squares[row] += std::pow(points(row, column) - means(column, std::max(0, labels[row])), 2);
    }
    double within = 0;
    for (Index row = 0; row < points.rows(); ++row) {
        if (labels[row] == kNoLabel) continue;
        within += squares[row];
        spreads[labels[row]] += std::sqrt(squares[row]);
        ++sizes[labels[row]];
    }
    spreads = spreads.cwiseQuotient(sizes);
    const Eigen::VectorXd centre = means * sizes / sizes.sum();
    const double between = (means.colwise() - centre).colwise().squaredNorm().dot(sizes);
    double likeness = 0;
    for (int a = 0; a < k; ++a) {
        double worst = 0;
        for (int b = 0; b < k; ++b) {
            const double gap = (means.col(a) - means.col(b)).norm();
            if (gap > 0) worst = std::max(worst, (spreads[a] + spreads[b]) / gap);
        }
        likeness += worst;
    }
    // Clusters without any spread score 1, as in scikit-learn.
    return {.calinskiHarabasz = within > 0 ? between * (sizes.sum() - k) / (within * (k - 1)) : 1,
            .daviesBouldin = likeness / k};
}

double explainedShare(const Points& points, const Labels& labels) {
    const auto sizes = clusterSizes(labels);
    const Eigen::RowVectorXf centre = points.colwise().mean();
    const Points means = clusterMeans(points, labels, countOf(sizes));
    double between = 0;
    for (Index cluster = 0; cluster < means.rows(); ++cluster)
        between += toReal(sizes[cluster]) * (means.row(cluster) - centre).squaredNorm();
    double total = 0;
    for (Index column = 0; column < points.cols(); ++column)
        total += (points.col(column).array() - centre[column]).square().sum();
    return total > 0 ? between / total : 0;
}

std::vector<Quality> scoreLabelings(const Points& points, const std::vector<Labels>& labelings,
                                    const RunContext& context, const Rows& sample) {
    auto scores =
        parallelMap(std::ssize(labelings), context, [&](Index l) { return centroidQuality(points, labelings[l]); });
    std::vector<Labels> sampled;
    for (std::size_t l = 0; l < labelings.size() && !sample.empty(); ++l)
        sampled.push_back(gather(labelings[l], sample));
    const auto silhouettes = sample.empty() ? silhouettesByRow(points, labelings, context)
                                            : silhouettesByRow(pickRows(points, sample), sampled, context);
    for (std::size_t l = 0; l < scores.size(); ++l) {
        scores[l].silhouette = momentsOf(std::vector<double>(silhouettes[l].begin(), silhouettes[l].end())).mean;
    }
    return scores;
}

}  // namespace tessera
