#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <numbers>
#include <span>
#include <string_view>

#include "core/base/types.h"

namespace tessera {

using Seed = std::uint64_t;

/// An unrelated seed for each salt, so that no task's numbers depend on which thread ran first. Also a good hash step.
constexpr Seed deriveSeed(Seed seed, std::uint64_t salt) {
    Seed mixed = seed + 0x9E3779B97F4A7C15ULL * (salt + 1);
    mixed = (mixed ^ (mixed >> 30)) * 0xBF58476D1CE4E5B9ULL;
    mixed = (mixed ^ (mixed >> 27)) * 0x94D049BB133111EBULL;
    return mixed ^ (mixed >> 31);
}

/// The same on every platform, which std::hash is not.
constexpr Seed hashOf(std::string_view text) {
    Seed hash = 0;
    for (const char c : text) hash = deriveSeed(hash, static_cast<unsigned char>(c));
    return hash;
}

/// SplitMix64. The standard distributions differ between library vendors, and a seed must mean the same everywhere.
class Random {
public:
    explicit Random(Seed seed) : seed_(deriveSeed(seed, 0)) {}

    std::uint64_t bits() { return deriveSeed(seed_, draws_++); }
    /// In [0, 1).
    double uniform() { return static_cast<double>(bits() >> 11) * 0x1.0p-53; }
    bool chance(double probability) { return uniform() < probability; }

    /// In [0, count).
    template <std::integral Integer>
    Integer below(Integer count) {
        return static_cast<Integer>(uniform() * static_cast<double>(count));
    }

    double normal() {
        const double radius = std::sqrt(-2 * std::log1p(-uniform()));
        return radius * std::cos(2 * std::numbers::pi * uniform());
    }

    /// A position, with probability in proportion to its weight.
    Index weighted(std::span<const double> weights) {
        double total = 0;
        for (const double weight : weights) total += weight;
        double rest = uniform() * total;
        Index position = 0;
        for (; position + 1 < std::ssize(weights) && rest >= weights[position]; ++position) rest -= weights[position];
        return position;
    }

    template <class Values>
    void shuffle(Values& values) {
        for (Index left = std::ssize(values); left > 1; --left) std::swap(values[left - 1], values[below(left)]);
    }

    /// Up to `count` distinct rows of `total`, in ascending order.
    Rows sample(Index total, Index count) {
        Rows rows;
        for (std::int32_t row = 0; row < total && std::ssize(rows) < count; ++row) {
            if (below(total - row) < count - std::ssize(rows)) rows.push_back(row);
        }
        return rows;
    }

private:
    Seed seed_;
    std::uint64_t draws_ = 0;
};

}  // namespace tessera
