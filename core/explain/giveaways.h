#pragma once

#include "core/base/context.h"
#include "core/schema/outcomes.h"

namespace tessera {

/// Those of the columns that tell the goal too well to have been known before it, such as a churn score or a date of
/// cancellation. Each is judged by itself, on the `sample` rows.
Names findGiveaways(const Table& customers, const Names& columns, const NameMap& labels, const Outcomes& goal,
                    const Rows& sample, const RunContext& context);

}  // namespace tessera
