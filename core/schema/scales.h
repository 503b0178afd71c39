#pragma once

#include "core/base/text.h"

namespace tessera {

/// Where a category's levels are answers on a scale, such as "Agree", "3 Not too well" or "$40K-$60K", each one's rank
/// from 0; a blank and an answer such as "don't know" have none. Empty for any other category.
std::vector<double> ranksOnScale(const Names& levels);

}  // namespace tessera
