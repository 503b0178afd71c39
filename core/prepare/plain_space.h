#pragma once

#include "core/base/random.h"
#include "core/prepare/fit_encoder.h"

namespace tessera {

/// A table's inputs as other tools would take them: scaled, but with no caps, logarithms or weights.
struct PlainSpace {
    Dataset data;
    /// The table's row for each point. They are shuffled, so that the file's order does not matter.
    Rows rows;
    Names columns;
    Notices notices;
};

PlainSpace plainSpace(const Table& table, const Settings& settings, EncodingOptions::Scaling scaling, Seed seed,
                      const RunContext& context);

}  // namespace tessera
