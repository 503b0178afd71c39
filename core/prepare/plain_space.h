#pragma once

#include "core/base/random.h"
#include "core/prepare/fit_encoder.h"

namespace tessera {

/// A table's inputs as points, without the steps of a study.
struct PlainSpace {
    Dataset data;
    /// The table's row for each point. They are shuffled, so that the file's order does not matter.
    Rows rows;
    Names columns;
    /// The same in the order of the features.
    Names encoded;
    Notices notices;
};

PlainSpace plainSpace(const Table& read, const Settings& settings, const EncodingOptions& options, Seed seed,
                      const RunContext& context);

}  // namespace tessera
