#include "core/segment/islands.h"

#include "core/base/labels.h"
#include "core/base/statistics.h"
#include "core/numeric/nearest.h"

namespace tessera {
namespace {

/// Stray customers at each shore are passed over.
constexpr double kStrayShare = 0.01;
/// The empty stretch between two segments, as a share of the way between their centres.
constexpr double kEmptyShare = 0.25;
/// The two inputs in which they differ most may make up no more than this of the squared distance between the centres.
constexpr double kShareOfTwoInputs = 0.75;

double shoreAlong(const Points& rows, const Eigen::VectorXf& direction, double share) {
    const Eigen::VectorXd places = (rows * direction).cast<double>();
    return quantile(sortedValues({places.data(), static_cast<std::size_t>(places.size())}), share);
}

bool restsOnSeveralInputs(const Eigen::VectorXf& between, const std::vector<FeatureBlock>& features) {
    std::vector<double> parts{0, 0};
    for (const FeatureBlock& feature : features)
        parts.push_back(between.segment(feature.firstColumn, feature.columns).squaredNorm());
    std::ranges::sort(parts, std::greater());
    return parts[0] + parts[1] <= kShareOfTwoInputs * between.squaredNorm();
}

}  // namespace

std::vector<bool> islandsAmong(const Dataset& data, const Labels& segments) {
    const int k = clusterCount(segments);
    const Points centres = clusterMeans(data.points, segments, k);
    std::vector<Points> members;
    for (const Rows& rows : rowsByCluster(segments, k)) members.push_back(pickRows(data.points, rows));

    std::vector<bool> islands(k, k > 1);
    for (int a = 0; a < k; ++a) {
        for (int b = 0; b < a; ++b) {
            if (!islands[a] && !islands[b]) continue;
            const Eigen::VectorXf between = centres.row(a) - centres.row(b);
            const double empty =
                shoreAlong(members[a], between, kStrayShare) - shoreAlong(members[b], between, 1 - kStrayShare);
            const bool parted =
                empty >= kEmptyShare * between.squaredNorm() && restsOnSeveralInputs(between, data.features);
            if (!parted) islands[a] = islands[b] = false;
        }
    }
    return islands;
}

}  // namespace tessera
