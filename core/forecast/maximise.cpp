#include "core/forecast/maximise.h"

#include <nlopt.h>

#include <algorithm>
#include <cmath>
#include <memory>

namespace tessera {

std::vector<double> maximise(const std::function<double(const std::vector<double>&)>& function,
                             const std::vector<Bounded>& parameters, const RunContext& context) {
    constexpr double kTolerance = 2e-4;
    constexpr double kFirstStep = 0.5;
    constexpr int kMostEvaluations = 500;
    const std::unique_ptr<nlopt_opt_s, decltype(&nlopt_destroy)> search(
        nlopt_create(NLOPT_LN_BOBYQA, static_cast<unsigned>(parameters.size())), nlopt_destroy);
    std::vector<double> logs;
    std::vector<double> lows;
    std::vector<double> highs;
    for (const Bounded& parameter : parameters) {
        logs.push_back(std::log(std::clamp(parameter.start, parameter.low, parameter.high)));
        lows.push_back(std::log(parameter.low));
        highs.push_back(std::log(parameter.high));
    }
    const auto valuesAt = [&](const double* at) {
        std::vector<double> values(parameters.size());
        std::transform(at, at + values.size(), values.begin(), [](double log) { return std::exp(log); });
        return values;
    };
    // No exception may pass through the library.
    std::function objective = [&](const double* at) {
        if (context.stop.stop_requested()) nlopt_force_stop(search.get());
        return std::fmax(function(valuesAt(at)), -1e100);
    };
    const auto callback = [](unsigned /*count*/, const double* at, double* /*gradient*/, void* own) {
        return (*static_cast<decltype(objective)*>(own))(at);
    };
    nlopt_set_max_objective(search.get(), callback, &objective);
    nlopt_set_lower_bounds(search.get(), lows.data());
    nlopt_set_upper_bounds(search.get(), highs.data());
    nlopt_set_initial_step1(search.get(), kFirstStep);
    nlopt_set_xtol_abs1(search.get(), kTolerance);
    nlopt_set_maxeval(search.get(), kMostEvaluations);
    double highest = 0;
    nlopt_optimize(search.get(), logs.data(), &highest);
    context.checkStop();
    return valuesAt(logs.data());
}

}  // namespace tessera
