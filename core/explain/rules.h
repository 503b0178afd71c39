#pragma once

#include "core/base/context.h"
#include "core/base/settings.h"
#include "core/table/table.h"

namespace tessera {

/// Up to three conditions that pick out a segment.
struct Rule {
    std::string text;
    /// The share of those it picks who are in the segment.
    double precision = kMissing;
    /// The share of the segment that it picks.
    double coverage = kMissing;
};

/// A rule for each segment, sought on the `sample` rows and measured on all that have a segment.
std::vector<Rule> findRules(const Table& table, const NameMap& labels, const Labels& segments, int k,
                            const Rows& sample, const Labels& people, const RunContext& context);

}  // namespace tessera
