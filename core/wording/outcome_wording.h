#pragma once

#include "core/explain/outcome_profile.h"
#include "core/wording/naming.h"

namespace tessera {

/// Opens a segment's description with the first outcome, or with the level of it that marks the segment most, and adds
/// the action that follows. Where the segments were `madeForIt`, that action replaces any other.
Wording ledByOutcome(Wording wording, const std::vector<OutcomeProfile>& profiles, int segment, bool madeForIt,
                     const std::string& base);

}  // namespace tessera
