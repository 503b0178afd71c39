#pragma once

#include "core/base/context.h"
#include "core/base/random.h"
#include "core/base/settings.h"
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
    /// A labelling for each of the request's ks, numbered from 0 without gaps. Only `hdbscan` leaves rows unlabelled.
    /// Throws InputError if a k is above the number of distinct rows.
    std::vector<Labels> (*fit)(const Dataset& data, const ClusterRequest& request, const RunContext& context);
};

/// kmeans, gmm, spectral, twostep, som and hdbscan.
const std::vector<Clusterer>& clusterers();
/// Throws InputError, listing the methods that there are.
const Clusterer& clusterer(std::string_view key);

/// Counts no further than `enough`.
Index distinctRows(const Points& points, Index enough);

}  // namespace tessera
