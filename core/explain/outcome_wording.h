#pragma once

#include "core/explain/naming.h"
#include "core/explain/outcome_profile.h"

namespace tessera {

/// Opens a segment's description with the first outcome, or with the level of it that marks the segment most, and adds
/// the action that follows. Where the segments were `madeForIt`, it also leads the name, and its action replaces any
/// other.
Wording ledByOutcome(Wording wording, const std::vector<OutcomeProfile>& profiles, int segment, bool madeForIt);

}  // namespace tessera
