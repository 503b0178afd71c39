#pragma once

#include "core/base/context.h"
#include "core/base/random.h"
#include "core/table/table.h"

namespace tessera {

/// A hash of each row's values, with its texts folded.
std::vector<Seed> rowHashes(const Table& table, const RunContext& context,
                            std::string (*fold)(std::string_view) = lowerCase);

/// Up to `size` rows, drawn and ordered by a seeded hash of their values, so that the file's order does not matter.
/// Of equal rows, the first in `precedence` takes the first's place in that order; it is empty for the table's own.
Rows shuffledSample(const Table& table, Index size, Seed seed, const RunContext& context, const Rows& precedence = {});

/// One row from each of `size` equal strata of like rows, picked to keep every column's distribution close to the
/// whole's. In shuffled order.
Rows stratifiedSample(const Table& table, Index size, Seed seed, const RunContext& context,
                      const Rows& precedence = {});

/// A column's distribution in a sample and in the whole.
struct SampleFit {
    std::string column;
    /// Kolmogorov-Smirnov for numbers and dates; the largest gap between shares for categories.
    double distance = 0;
    Names bins;
    std::vector<double> wholeShares;
    std::vector<double> sampleShares;
};

std::vector<SampleFit> compareSample(const Table& table, const Rows& sample, const RunContext& context);

}  // namespace tessera
