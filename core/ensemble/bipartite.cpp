#include "core/base/labels.h"
#include "core/ensemble/reliability.h"
#include "core/ensemble/rivals.h"
#include "core/numeric/lloyd.h"
#include "core/numeric/transfer_cut.h"

namespace tessera {
namespace {

Links linkToClusters(const Signatures& signatures, const std::vector<double>& strengths) {
    Links links{.anchors = signatures.clusterCount()};
    links.links.reserve(Index{signatures.count()} * signatures.memberCount());
    for (int s = 0; s < signatures.count(); ++s) {
        for (const auto cluster : signatures[s]) {
            if (strengths[cluster] > 0) links.links.push_back({cluster, static_cast<float>(strengths[cluster])});
        }
        links.endObject();
    }
    return links;
}

Points farthestFirst(const Points& points, int k) {
    Rows chosen{0};
    Eigen::VectorXf reach = Eigen::VectorXf::Constant(points.rows(), 1e30F);
    while (countOf(chosen) < k) {
        reach = reach.cwiseMin((points.rowwise() - points.row(chosen.back())).rowwise().squaredNorm());
        if (reach.maxCoeff(&chosen.emplace_back()) > 0) continue;
        chosen.pop_back();
        break;
    }
    return pickRows(points, chosen);
}

}  // namespace

Answers lwgp(const Pool& pool, const ConsensusRequest& request, const RunContext& context) {
    const Signatures& signatures = pool.signatures();
    const Points embedding = transferEmbedding(linkToClusters(signatures, clusterReliability(pool, context)),
                                               signatures.weights(), request.ks(signatures).back(), context);
    return answerEachK(pool, request, {}, context, [&](int k) {
        const KMeansOptions options{
            .k = k, .starts = 3, .iterations = 100, .seed = request.seed, .weights = signatures.weights()};
        return kMeans(unitRows(embedding, k), options, context).labels;
    });
}

Answers gpMgla(const Pool& pool, const ConsensusRequest& request, const RunContext& context) {
    constexpr double kAlpha = 0.5;
    const Signatures& signatures = pool.signatures();
    auto strengths = signatures.byCluster(memberInfluence(pool, context));
    for (double& strength : strengths) strength *= kAlpha;
    Links links = linkToClusters(signatures, strengths);
    const Eigen::MatrixXd likeness = sharedNeighbourLikeness(pool, context);
    // Linking every cluster to every other takes cubic time.
    const int kept = std::min(links.anchors, toInt(std::sqrt(1e9 / links.anchors)));
    for (int a = 0; a < links.anchors; ++a) {
        Rows closest = orderBy(links.anchors, [&](int b) { return -likeness(b, a); });
        closest.resize(kept);
        for (const auto b : closest) links.links.push_back({b, static_cast<float>(likeness(b, a))});
        links.endObject();
    }
    std::vector<double> weights = signatures.weights();
    weights.resize(links.ends.size(), 1);
    const Points embedding =
        transferEmbedding(links, weights, request.ks(signatures).back(), context).topRows(signatures.count());
    const std::string note =
        kept < links.anchors ? phrase("Approximate: each base cluster is linked to its {} closest.", kept) : "";
    return answerEachK(pool, request, note, context, [&](int k) {
        const Points rows = unitRows(embedding, k);
        return refineCentres(rows, farthestFirst(rows, k), {.weights = signatures.weights()}, context).labels;
    });
}

}  // namespace tessera
