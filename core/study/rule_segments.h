#pragma once

#include "core/study/study.h"

namespace tessera {

/// The recipe's rules, in order. Throws InputError for one that cannot be computed, or reads a personal column.
std::vector<RuleSegment> ruleSegmentsOf(const Study& study);
/// The rule's name in the recipe.
std::string ruleNameOf(const Study& study, const std::string& code);
/// For the rules that take nobody, or lose customers to an earlier one, and the segments that they leave empty.
Notices ruleNotices(const Study& study);

}  // namespace tessera
