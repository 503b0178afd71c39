#pragma once

#include "core/explain/profile.h"

namespace tessera {

/// Up to two sentences that give the segment's figures on the traits beside those of `base`, such as "all customers".
std::string figuresInWords(const std::vector<const Trait*>& traits, int segment, const std::string& base);

}  // namespace tessera
