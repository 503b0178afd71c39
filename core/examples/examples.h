#pragma once

#include "core/base/random.h"
#include "core/table/table.h"

namespace tessera {

struct ExampleRequest {
    Index rows = 0;
    Seed seed = 0;
    /// For `choices`: how many groups of different taste are planted, from 1 to 3.
    int tastes = 3;
};

/// A maker of synthetic data.
struct Example {
    std::string key;
    std::string label;
    Index usualRows = 0;
    Table (*make)(const ExampleRequest& request);
};

const std::vector<Example>& examples();

}  // namespace tessera
