#include "core/segment/classifier.h"

#include "core/base/labels.h"
#include "core/base/parallel.h"
#include "core/base/text.h"
#include "core/numeric/tiles.h"

namespace tessera {
namespace {

/// Squared, to each segment's nearest prototype.
Eigen::MatrixXd distancesTo(const Prototypes& prototypes, const Eigen::MatrixXd& points) {
    const Tiles tiles(points);
    Eigen::MatrixXd distances(tiles.padded(), prototypes.k());
    const auto members = rowsByCluster(prototypes.segments, prototypes.k());
    for (int segment = 0; segment < countOf(members); ++segment) {
        kernels::leastDistances(tiles.all(),
                                rowByRow(Eigen::MatrixXd(pickRows(prototypes.points, members[segment]).cast<double>())),
                                &distances(0, segment));
    }
    return distances.topRows(points.rows());
}

void addGuidance(Eigen::MatrixXd& costs, const Guide& guide, const Eigen::MatrixXd& points) {
    costs.rowwise() += Eigen::RowVectorXd::Map(guide.handicaps.data(), costs.cols());
    if (guide.weight == 0) return;
    const Eigen::MatrixXd estimates = guide.predictor->predict(points);
    for (Index segment = 0; segment < costs.cols(); ++segment)
        costs.col(segment) +=
            guide.weight * (estimates.rowwise() - guide.estimates.row(segment).cast<double>()).rowwise().squaredNorm();
}

}  // namespace

Points guidedPoints(const Points& points, const Points& estimates, double weight) {
    Points guided(points.rows(), points.cols() + estimates.cols());
    guided.leftCols(points.cols()) = points;
    guided.rightCols(estimates.cols()) = static_cast<float>(std::sqrt(weight)) * estimates;
    return guided;
}

Classifier::Kind Classifier::kind() const {
    if (mixture) return Kind::Mixture;
    if (!vote.voters.empty()) return Kind::Vote;
    if (!guide.handicaps.empty()) return Kind::Guided;
    if (!rules.segments.empty()) return Kind::Rules;
    return prototypes.areCentroids() ? Kind::Centroids : Kind::Prototypes;
}

std::string Classifier::kindKey() const {
    return std::array{"centroids", "prototypes", "vote", "guided", "rules", "mixture"}[toInt(kind())];
}

std::string Classifier::description() const {
    if (kind() == Kind::Vote)
        return phrase("Each customer is placed by a weighted vote of {} base clusterings", vote.voters.size());
    if (kind() == Kind::Mixture) return phrase("Each customer goes to the likeliest of {} latent classes", k());
    if (kind() == Kind::Rules) return phrase("Each customer meets exactly one of {} rules", rules.segments.size());
    if (kind() == Kind::Prototypes)
        return phrase("Each customer goes to the nearest of {} prototypes", prototypes.points.rows());
    return guide.weight > 0 ? phrase(
                                  "Each customer goes to the nearest of {} centres, by their inputs and by the goal as "
                                  "those estimate it",
                                  k())
                            : phrase("Each customer goes to the nearest of {} centres", k());
}

Eigen::MatrixXd Classifier::costsOf(const Eigen::MatrixXd& points, const Blanks& blanks) const {
    if (kind() == Kind::Mixture) {
        const Eigen::MatrixXd joint = mixture->logJoint(points, blanks);
        return -(joint.colwise() - logSumExp(joint));
    }
    if (kind() == Kind::Vote) return vote.penaltiesOf(basis.applied(points));
    Eigen::MatrixXd costs = distancesTo(prototypes, basis.applied(points));
    if (kind() == Kind::Guided) addGuidance(costs, guide, points);
    if (kind() != Kind::Rules) return costs;

    // A rule leaves no doubt; the distances only say which segment comes second.
    costs.array() += 1;
    const Labels leaves = rules.tree.leavesOf(points);
    for (Index row = 0; row < costs.rows(); ++row) costs(row, rules.segments[leaves[row]]) = 0;
    return costs;
}

Labels Classifier::assign(const Dataset& data, const RunContext& context) const {
    const Points& points = data.points;
    if (kind() == Kind::Centroids || kind() == Kind::Prototypes)
        return prototypes.assign(basis.applied(points), context);
    constexpr Index kBlock = 2048;
    Labels segments(points.rows());
    forBlocks(points.rows(), kBlock, context, [&](Index begin, Index end) {
        const Eigen::MatrixXd costs =
            costsOf(points.middleRows(begin, end - begin).cast<double>(),
                    data.blanks.size() == 0 ? Blanks() : Blanks(data.blanks.middleRows(begin, end - begin)));
        for (Index row = 0; row < costs.rows(); ++row) costs.row(row).minCoeff(&segments[begin + row]);
    });
    return segments;
}

}  // namespace tessera
