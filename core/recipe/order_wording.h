#pragma once

#include "core/explain/naming.h"

// Names and actions for segments of buyers. Each claim rests on a median, and so holds for most of the members.
namespace tessera {

void rewordByRfm(std::vector<Wording>& wordings, const std::vector<Trait>& traits, const Names& codes);
/// For the long tail, by tenure and growth.
void rewordTail(std::vector<Wording>& wordings, const std::vector<Trait>& traits, const Names& codes);

}  // namespace tessera
