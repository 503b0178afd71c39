#include "core/latent/clustering.h"

#include "core/base/labels.h"

namespace tessera {

Clustering clusteringOf(const ClassFit& fit, const Responses& all) {
    const ClassFit whole = &fit.responses() == &all ? fit : fit.on(all);
    const Labels classes = whole.classOfEachRow();
    const auto sizes = clusterSizes(classes);
    Rows order = orderBy(std::ssize(sizes), [&](int c) { return -sizes[c]; });
    Clustering clustering{.labels = renumbered(classes, inverted(order)), .logLikelihood = whole.logLikelihood()};

    order.resize(clusterCount(clustering.labels));
    Mixture mixture = fit.mixture();
    mixture.shares = gather(mixture.shares, order);
    for (int item = 0; item < countOf(mixture.inputs); ++item) {
        Mixture::Input& input = mixture.inputs[item];
        input.logOdds = pickColumns(input.logOdds, order);
        if (fit.isPooled(item)) clustering.idle.push_back(input.banding.input);
    }
    clustering.mixture = std::make_shared<Mixture>(std::move(mixture));
    return clustering;
}

}  // namespace tessera
