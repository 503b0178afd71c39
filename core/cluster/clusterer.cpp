#include "core/cluster/clusterer.h"

#include "core/base/labels.h"
#include "core/base/registry.h"
#include "core/cluster/gmm.h"
#include "core/cluster/hdbscan.h"
#include "core/cluster/kmeans.h"
#include "core/cluster/latent.h"
#include "core/cluster/som.h"
#include "core/cluster/spectral.h"
#include "core/cluster/twostep.h"

namespace tessera {

const std::vector<Clusterer>& clusterers() {
    static const std::vector<Clusterer> kAll{kMeansClusterer(),  gmmClusterer(), spectralClusterer(),
                                             twoStepClusterer(), somClusterer(), hdbscanClusterer(),
                                             latentClusterer()};
    return kAll;
}

const Clusterer& clusterer(std::string_view key) { return entryOf(clusterers(), key, phrase("clustering method")); }

void requireDistinctRows(const Points& points, int k) {
    if (const Index distinct = distinctRows(points, k); distinct < k) {
        throw InputError(phrase("{} segments need at least {} distinct rows, and the data has {}. Ask for fewer "
                                "segments, or use more rows or columns.",
                                k, k, distinct),
                         "method-failed");
    }
}

std::vector<Labels> Clusterer::fit(const Dataset& data, const ClusterRequest& request,
                                   const RunContext& context) const {
    std::vector<Labels> results;
    for (Clustering& clustering : fitWithModels(data, request, context))
        results.push_back(std::move(clustering.labels));
    return results;
}

std::vector<Clustering> Clusterer::fitWithModels(const Dataset& data, ClusterRequest request,
                                                 const RunContext& context) const {
    context.checkStop();
    requireDistinctRows(data.points, std::max(1, std::ranges::max(request.ks)));
    for (int& k : request.ks) {
        if (k == 0 && !traits.choosesK) k = TwoStep(data, request.settings, context).count(1, 15).k;
    }
    if (mixtures != nullptr) return mixtures(data, request, context);
    std::vector<Clustering> results;
    for (Labels& labels : labelings(data, request, context)) results.push_back({orderedBySize(std::move(labels))});
    return results;
}

}  // namespace tessera
