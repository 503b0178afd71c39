#pragma once

#include <functional>
#include <vector>

#include "core/base/context.h"

namespace tessera {

/// A positive parameter.
struct Bounded {
    double start = 1;
    double low = 0;
    double high = 0;
};

/// The parameters at which a smooth function is highest, sought on their logarithms.
std::vector<double> maximise(const std::function<double(const std::vector<double>&)>& function,
                             const std::vector<Bounded>& parameters, const RunContext& context);

}  // namespace tessera
