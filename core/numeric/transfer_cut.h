#pragma once

#include "core/base/context.h"
#include "core/numeric/points.h"

namespace tessera {

/// Non-negative links from many objects to few anchors.
struct Links {
    struct Link {
        std::int32_t anchor = 0;
        float strength = 0;
    };

    int anchors = 0;
    std::vector<Link> links;
    /// Where each object's links end.
    std::vector<Index> ends;

    void endObject() { ends.push_back(std::ssize(links)); }
    std::span<const Link> of(Index object) const {
        return {links.data() + (object == 0 ? 0 : ends[object - 1]), links.data() + ends[object]};
    }
};

/// The transfer cut's spectral embedding (Li, Wu and Chang 2012): a row for each object, and up to `dimensions`
/// columns from the leading eigenvector down.
Points transferEmbedding(const Links& links, Weights weights, int dimensions, const RunContext& context);

/// The first k columns with each row scaled to length 1, ready for k-means.
Points unitRows(const Points& embedding, int k);

}  // namespace tessera
