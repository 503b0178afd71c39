#pragma once

#include "core/ensemble/pool.h"

namespace tessera {

/// The flight-search paper's estimate of k: how many groups remain as ever stronger links are demanded.
struct Sweep {
    /// From thresholds[i], a share of the strongest link, up to the next there are groups[i] groups.
    std::vector<double> thresholds;
    std::vector<int> groups;
    int k = 0;
    /// The most agreeable member with that k, in the signatures' order.
    int reference = 0;
    /// False where no level stretch matched a member's k, so that k is the most agreeable member's.
    bool fromPlateau = false;
};

Sweep thresholdSweep(const Pool& pool, const RunContext& context);

/// The share of members that put two rows together, averaged over `bands` × `bands` blocks of the rows, which are
/// ordered by their cluster in `byRow`. Row by row.
std::vector<double> coAssociationBands(const Pool& pool, const Labels& byRow, int bands);

}  // namespace tessera
