#pragma once

#include "core/base/context.h"
#include "core/base/random.h"
#include "core/base/settings.h"
#include "core/latent/clustering.h"
#include "core/numeric/points.h"

namespace tessera {

struct ClusterRequest {
    /// A labelling is made for each; a method shares its costly work among them. 0 lets the method choose k.
    std::vector<int> ks;
    Settings settings;
    Seed seed = 0;
};

/// A base clustering method. Its answer depends on the data, their order, the request and nothing else.
struct Clusterer {
    std::string key;
    std::string label;
    std::string help;
    Params params;
    /// A labelling for each of the request's ks, which are at most the number of distinct rows.
    std::vector<Labels> (*labelings)(const Dataset& data, const ClusterRequest& request, const RunContext& context);

    /// What strategies need to know of it. The defaults are safe for any method.
    struct Traits {
        /// Otherwise k is chosen for it, by TwoStep's rule.
        bool choosesK = false;
        /// It is cheap enough to be run many times over.
        bool quick = false;
        /// It estimates covariances or densities, which many columns defeat.
        bool needsFewColumns = false;
        /// It tells numbers from categories, so it cannot take principal axes.
        bool needsOwnColumns = false;
        /// Higher for a method that is better at finding gaps between groups; the best are tried first, and one below 0
        /// never.
        int eyeForGaps = 0;
    } traits;
    /// In place of `labelings`, for a method that keeps a model.
    std::vector<Clustering> (*mixtures)(const Dataset& data, const ClusterRequest& request,
                                        const RunContext& context) = nullptr;

    /// Labels are numbered from the largest cluster down. Only `hdbscan` leaves rows unlabelled. Throws InputError if a
    /// k is above the number of distinct rows.
    std::vector<Labels> fit(const Dataset& data, const ClusterRequest& request, const RunContext& context) const;
    std::vector<Clustering> fitWithModels(const Dataset& data, ClusterRequest request, const RunContext& context) const;
};

const std::vector<Clusterer>& clusterers();
/// Throws InputError, listing the methods that there are.
const Clusterer& clusterer(std::string_view key);

void requireDistinctRows(const Points& points, int k);

}  // namespace tessera
