#pragma once

#include "core/ensemble/pool.h"

namespace tessera {

/// The rows in an order that follows from the clusterings alone, and not from the order of the rows or the members, or
/// from the names of the labels. Only where the pool is symmetric, so that nothing else tells two groups of rows apart,
/// do the members' names and the labels' numbers decide. Usually costs two or three passes over the signatures.
Rows canonicalOrder(const std::vector<Member>& members, const RunContext& context);

}  // namespace tessera
