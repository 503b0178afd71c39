#include "core/cluster/kmeans.h"

#include "core/base/parallel.h"
#include "core/numeric/lloyd.h"

namespace tessera {

Clusterer kMeansClusterer() {
    return {"kmeans",
            "k-means",
            "Round groups of similar spread, each around its average customer.",
            {&kKMeansStarts},
            [](const Dataset& data, const ClusterRequest& request, const RunContext& context) {
                return parallelMap(std::ssize(request.ks), context, [&](Index i) {
                    const KMeansOptions options{.k = request.ks[i],
                                                .starts = request.settings.integer(kKMeansStarts),
                                                .seed = deriveSeed(request.seed, request.ks[i])};
                    return kMeans(data.points, options, context).labels;
                });
            },
            {.quick = true, .eyeForGaps = 3}};
}

}  // namespace tessera
