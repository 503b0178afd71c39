#include "core/cluster/latent.h"

#include "core/base/labels.h"
#include "core/base/parallel.h"
#include "core/latent/class_search.h"
#include "core/numeric/lloyd.h"

namespace tessera {
namespace {

std::vector<Clustering> fitLatent(const Dataset& data, const ClusterRequest& request, const RunContext& context) {
    const bool classical = request.settings.flag(kLatentPlain);
    const Index rows = data.points.rows();
    const Rows fitted = Random(request.seed).sample(rows, classical ? kClassicalLatentRows : latentRowsFor(data));
    const Responses responses = Responses::of(std::ssize(fitted) < rows ? data.rows(fitted) : data, classical);
    const Responses all = responses.answeredBy(data);

    // With one or two items the free margins leave nothing to tell classes by, and any classes fit equally well.
    constexpr std::size_t kFewestToIdentify = 3;
    if (!classical && responses.items.size() < kFewestToIdentify && std::ranges::min(request.ks) > 0) {
        return parallelMap(std::ssize(request.ks), context, [&](Index i) {
            return Clustering{
                orderedBySize(kMeans(data.points, {.k = request.ks[i], .seed = request.seed}, context).labels)};
        });
    }

    // One class beyond those asked for, so that joining can mend the last split.
    const int asked = std::ranges::max(request.ks);
    const int most =
        std::ranges::count(request.ks, 0) > 0 ? std::max(asked, kMostLatentClasses) : asked + toInt(!classical);
    const ClassSearch search{asked, most, classical, request.seed};
    const auto fits = searchClasses(responses, search, context);
    return parallelMap(std::ssize(request.ks), context, [&](Index i) {
        return clusteringOf(finished(fits[request.ks[i] == 0 ? bestOf(fits) : request.ks[i] - 1], search, context),
                            all);
    });
}

}  // namespace

Index latentRowsFor(const Dataset& data) {
    constexpr Index kMostCells = 160'000;
    return std::clamp(kMostCells / std::ssize(data.features), kLatentRows / 3, kLatentRows);
}

Clusterer latentClusterer() {
    return {.key = "latent",
            .label = "Latent classes",
            .help = "Overlapping kinds of customer, from amounts, counts, ratings, flags and blanks together.",
            .params = {&kLatentPlain},
            .labelings = nullptr,
            .traits = {.choosesK = true, .needsOwnColumns = true, .eyeForGaps = -1},
            .mixtures = fitLatent};
}

}  // namespace tessera
