#pragma once

#include "core/latent/mixture.h"
#include "core/sql/tree_sql.h"

namespace tessera {

/// For each class, what is least for the likeliest. `blanks` has each input's condition for being blank.
Names mixtureCostsInSql(const Mixture& mixture, const Encoder& encoder, const std::vector<Names>& coordinates,
                        const Names& blanks, Query& query);

}  // namespace tessera
