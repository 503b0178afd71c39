#include <algorithm>
#include <array>
#include <cmath>
#include <cstdio>
#include <vector>

#include "core/base/random.h"
#include "core/base/stopwatch.h"
#include "core/numeric/kernels.h"

namespace {

using namespace tessera;

/// Billions of operations a second, in the best of several rounds.
template <class Work>
double rateOf(double operations, const Work& work) {
    constexpr int kCalls = 500;
    double least = kInfinity;
    for (int round = 0; round < 20; ++round) {
        const Stopwatch stopwatch;
        for (int call = 0; call < kCalls; ++call) work();
        least = std::min(least, stopwatch.seconds());
    }
    return operations * kCalls / least / 1e9;
}

/// Nothing but the subtraction and the multiply-add of a distance, independent and in registers.
double processorLimit() {
    constexpr int kSteps = 2000;
    std::array<float, 192> held{};
    const double rate = rateOf(3.0 * kSteps * held.size(), [&] {
        auto sums = held;
        auto offsets = held;
        for (int step = 0; step < kSteps; ++step) {
#pragma GCC unroll 12
            for (std::size_t i = 0; i < sums.size(); ++i) {
                offsets[i] -= 1;
                sums[i] = std::fma(offsets[i], offsets[i], sums[i]);
            }
        }
        held = sums;
    });
    return std::ranges::min(held) > 0 ? rate : 0;  // Using the result keeps the loop.
}

}  // namespace

// Times the arithmetic kernels on one core, on rows that fit its cache.
int main() {
    constexpr int kColumns = 8;
    constexpr int kCentres = 8;
    constexpr int kRows = 1024;
    Random random(1);
    alignas(64) static std::array<float, std::size_t{kRows} * kColumns> rows;
    for (float& value : rows) value = static_cast<float>(random.normal());
    const kernels::TileRange<float> tiles{rows.data(), kRows / kernels::kTile, kColumns};
    const auto centres = std::span(rows).first(Index{kCentres} * kColumns);
    const auto gaussians = std::span(rows).first(kCentres * kernels::gaussianSize(kColumns));
    const std::vector<float> weights(kRows, 1);
    std::vector<float> out(kRows);
    std::vector<float> credits(kRows);
    std::vector<std::int32_t> labels(kRows);
    std::vector<double> moments(gaussians.size());

    const double limit = processorLimit();
    std::printf("| Kernel, one core, 8 columns | GFLOP/s | Of the limit, %.0f |\n|---|---|---|\n", limit);
    const auto show = [&](const char* name, double rate) {
        std::printf("| %s | %.0f | %.0f%% |\n", name, rate, 100 * rate / limit);
    };
    const double distances = 3.0 * kRows * kColumns;
    show("Least distance (neighbours, k-means starts)",
         rateOf(distances * kCentres, [&] { kernels::leastDistances(tiles, centres, out.data()); }));
    show("Nearest centre (k-means, SOM, scoring)",
         rateOf(distances * kCentres, [&] { kernels::nearest(tiles, centres, labels.data(), out.data()); }));
    show("Sum of distances (silhouette)", rateOf(distances * kernels::kTile, [&] {
             kernels::sumDistances(rows.data(), kColumns, rows, std::array{0}, out.data(), credits.data());
         }));
    show("EM step (GMM)", rateOf(kRows * kCentres * (2.0 * kColumns * (kColumns + 1) + 5 * kColumns), [&] {
             kernels::mixtureStep(tiles, weights.data(), gaussians, labels.data(), moments);
         }));
}
