#include "core/cluster/spectral.h"

#include "core/base/parallel.h"
#include "core/numeric/lloyd.h"
#include "core/numeric/nearest.h"
#include "core/numeric/transfer_cut.h"

namespace tessera {
namespace {

Points chooseAnchors(const Points& points, int count, Seed seed, const RunContext& context) {
    Random random(seed);
    const Points sample = pickRows(points, random.sample(points.rows(), 10 * count));
    Points anchors = pickRows(sample, random.sample(sample.rows(), count));
    if (anchors.rows() < sample.rows()) anchors = refineCentres(sample, anchors, {.iterations = 5}, context).centres;
    // Equal anchors would use up a row's links and cut it off from every other.
    const Neighbours twins = nearestNeighbours(anchors, anchors, 1, context);
    Rows distinct;
    for (int anchor = 0; anchor < anchors.rows(); ++anchor) {
        if (twins.rows[anchor] == anchor) distinct.push_back(anchor);
    }
    return pickRows(anchors, distinct);
}

/// Each row's own reach sets the width of its kernel, so that sparse regions are not cut off for being sparse.
Links linkToAnchors(const Points& points, const Points& anchors, int count, const RunContext& context) {
    const Neighbours near = nearestNeighbours(anchors, points, count, context);
    Links links{.anchors = toInt(anchors.rows())};
    links.links.reserve(near.rows.size());
    for (std::size_t first = 0; first < near.rows.size(); first += near.count) {
        const float reach = near.squaredDistances[first + (near.count - 1) / 2] +
                            near.squaredDistances[first + near.count - 1] / 50 + 1e-30F;
        for (std::size_t i = first; i < first + near.count; ++i) {
            links.links.push_back({near.rows[i], std::exp(-near.squaredDistances[i] / reach) + 1e-3F});
        }
        links.endObject();
    }
    return links;
}

std::vector<Labels> spectralLabelings(const Dataset& data, const ClusterRequest& request, const RunContext& context) {
    const Points anchors =
        chooseAnchors(data.points, request.settings.integer(kSpectralAnchors), request.seed, context);
    // With few distinct rows, linking each to most of the others would blur every group.
    const int neighbours = std::min(request.settings.integer(kSpectralNeighbours), 1 + toInt(anchors.rows()) / 4);
    const Points embedding = transferEmbedding(linkToAnchors(data.points, anchors, neighbours, context), {},
                                               std::ranges::max(request.ks), context);
    return parallelMap(std::ssize(request.ks), context, [&](Index i) {
        const int k = request.ks[i];
        return kMeans(unitRows(embedding, k),
                      {.k = k, .starts = 3, .iterations = 50, .seed = deriveSeed(request.seed, k)}, context)
            .labels;
    });
}

}  // namespace

Clusterer spectralClusterer() {
    return {"spectral",
            "Spectral",
            "Groups of any shape, found by cutting a network of neighbours where it is thinnest.",
            {&kSpectralAnchors, &kSpectralNeighbours},
            spectralLabelings,
            {.eyeForGaps = 6}};
}

}  // namespace tessera
