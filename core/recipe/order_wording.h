#pragma once

#include "core/recipe/preset.h"

// Names and actions for segments of buyers. Each claim rests on a median, and so holds for most of the members.
namespace tessera {

std::vector<Claim> claimsByRfm(const Portrait& portrait);
/// For a long tail, by the columns of its tenure and its growth.
std::vector<Claim> claimsByGrowth(const Portrait& portrait, std::string_view tenureColumn,
                                  std::string_view growthColumn);

}  // namespace tessera
