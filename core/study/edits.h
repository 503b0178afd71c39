#pragma once

#include "core/study/study.h"

// Changes to a recipe that edit its segments. Each forgets the edits that it makes meaningless.
namespace tessera {

/// The solution that the recipe asks of the stage, which the study may not have caught up with.
int solutionAskedOf(const Stage& stage, const Settings& recipe);

/// Without all that it says of that segment and of those within it.
Settings withoutSegment(Settings recipe, const std::string& code);
/// With the other recipe's edits, where it has none of its own for a segment.
Settings withEditsUnder(Settings recipe, const Settings& other);

Settings withSolution(Settings recipe, const Stage& stage, int solution);
/// The places, in order, of a stage's base clusterings that are switched off.
Rows membersOffIn(const std::string& stageKey, const Settings& recipe);
/// Off if it was on, and on if it was off.
Settings withMemberSwitched(Settings recipe, const Stage& stage, int member);
Settings withMerge(Settings recipe, const std::string& code, const std::string& into);
Settings withDrill(Settings recipe, const std::string& code, const Names& columns);

}  // namespace tessera
