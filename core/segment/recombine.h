#pragma once

#include "core/segment/finding.h"

namespace tessera {

/// The finding without the vote of the members at the places `off`. No member is fitted again, they all keep their
/// places, and the recommendation keeps its number of segments.
Finding recombined(const Finding& whole, const Rows& off, const Strategy& strategy, const Dataset& data,
                   FindRequest request, const RunContext& context);

}  // namespace tessera
