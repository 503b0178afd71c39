#include "core/numeric/kernels.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>

#define HWY_DISABLED_TARGETS (HWY_SSSE3 | HWY_AVX3_DL | HWY_SVE | HWY_SVE2 | HWY_SVE_256 | HWY_SVE2_128)
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/numeric/kernels_simd.cpp"
#include <hwy/foreach_target.h>
// Must follow foreach_target.h.
#include <hwy/highway.h>

#include <hwy/contrib/math/math-inl.h>

HWY_BEFORE_NAMESPACE();
namespace tessera::kernels::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

template <class Real>
using Tag = hn::CappedTag<Real, 16>;
constexpr Tag<float> kFloats;
constexpr hn::RebindToSigned<Tag<float>> kInts;
constexpr Index kLanes = hn::MaxLanes(kFloats);
using Floats = hn::Vec<Tag<float>>;

// Four registers at a time hide the latency of each sum.
constexpr int kWays = 4;
constexpr Index kStep = kWays * kLanes;
template <class Real>
using Ways = std::array<hn::Vec<Tag<Real>>, kWays>;

template <class Real>
HWY_INLINE Ways<Real> filled(Real value) {
    const auto vector = hn::Set(Tag<Real>(), value);
    return {vector, vector, vector, vector};
}

HWY_INLINE float total(Floats vector) { return hn::GetLane(hn::SumOfLanes(kFloats, vector)); }

/// To several adjacent centres at once, so that each row is loaded once for them all.
template <int kCentres, class Real>
HWY_INLINE std::array<Ways<Real>, kCentres> squaredDistances(const Real* rows, int dimensions, const Real* centres) {
    constexpr Tag<Real> kTag;
    std::array<Ways<Real>, kCentres> sums;
    for (Ways<Real>& sum : sums) sum = filled<Real>(0);
    for (int column = 0; column < dimensions; ++column, rows += kTile) {
        for (int centre = 0; centre < kCentres; ++centre) {
            const auto coordinate = hn::Set(kTag, centres[centre * dimensions + column]);
            for (int way = 0; way < kWays; ++way) {
                const auto offset = hn::LoadU(kTag, rows + way * hn::MaxLanes(kTag)) - coordinate;
                sums[centre][way] = hn::MulAdd(offset, offset, sums[centre][way]);
            }
        }
    }
    return sums;
}

/// Calls back with each centre's place and its squared distances to a step of rows, in order.
template <class Real, class Visit>
HWY_INLINE void forEachCentre(const Real* rows, int dimensions, std::span<const Real> centres, const Visit& visit) {
    // As many as the registers hold.
    constexpr int kTogether = kLanes == 16 ? 4 : 2;
    const int count = countOf(centres) / dimensions;
    int centre = 0;
    for (; centre + kTogether <= count; centre += kTogether) {
        const auto sums = squaredDistances<kTogether>(rows, dimensions, &centres[centre * dimensions]);
        for (int i = 0; i < kTogether; ++i) visit(centre + i, sums[i]);
    }
    for (; centre < count; ++centre)
        visit(centre, squaredDistances<1>(rows, dimensions, &centres[centre * dimensions])[0]);
}

template <class Real>
HWY_INLINE const Real* rowsAt(TileRange<Real> points, Index row) {
    return points.data + row / kTile * kTile * points.dimensions + row % kTile;
}

void nearestRows(TileRange<float> points, std::span<const float> centres, std::int32_t* labels, float* distances) {
    for (Index row = 0; row < points.tiles * kTile; row += kStep) {
        Ways<float> best = filled(std::numeric_limits<float>::infinity());
        Ways<float> which = filled(0.0F);
        forEachCentre(
            rowsAt(points, row), points.dimensions, centres, [&](int centre, const Ways<float>& own) HWY_ATTR {
                for (int way = 0; way < kWays; ++way) {
                    which[way] =
                        hn::IfThenElse(own[way] < best[way], hn::Set(kFloats, static_cast<float>(centre)), which[way]);
                    best[way] = hn::Min(best[way], own[way]);
                }
            });
        for (int way = 0; way < kWays; ++way) {
            hn::StoreU(best[way], kFloats, distances + row + way * kLanes);
            hn::StoreU(hn::ConvertTo(kInts, which[way]), kInts, labels + row + way * kLanes);
        }
    }
}

template <class Real>
HWY_INLINE void leastOf(TileRange<Real> points, std::span<const Real> centres, Real* distances) {
    constexpr Index kWidth = hn::MaxLanes(Tag<Real>());
    for (Index row = 0; row < points.tiles * kTile; row += kWays * kWidth) {
        Ways<Real> best = filled(std::numeric_limits<Real>::infinity());
        forEachCentre(rowsAt(points, row), points.dimensions, centres, [&](int, const Ways<Real>& own) HWY_ATTR {
            for (int way = 0; way < kWays; ++way) best[way] = hn::Min(best[way], own[way]);
        });
        for (int way = 0; way < kWays; ++way) hn::StoreU(best[way], Tag<Real>(), distances + row + way * kWidth);
    }
}

void leastFloats(TileRange<float> points, std::span<const float> centres, float* out) { leastOf(points, centres, out); }
void leastDoubles(TileRange<double> points, std::span<const double> centres, double* out) {
    leastOf(points, centres, out);
}

void selectLeast(std::span<const float> values, std::span<std::int32_t> positions, std::span<float> least) {
    // The lanes' minima bound the answer, which spares most of the insertions.
    float bound = std::numeric_limits<float>::max();
    if (std::ssize(least) <= kLanes) {
        Floats minima = hn::Set(kFloats, bound);
        for (std::size_t at = 0; at < values.size(); at += kLanes)
            minima = hn::Min(minima, hn::LoadU(kFloats, &values[at]));
        bound = hn::GetLane(hn::MaxOfLanes(kFloats, minima));
    }
    std::ranges::fill(least, std::nextafter(bound, std::numeric_limits<float>::infinity()));
    for (int at = 0; at < countOf(values); at += kLanes) {
        std::array<std::uint8_t, 8> bytes{};
        hn::StoreMaskBits(kFloats, hn::LoadU(kFloats, &values[at]) < hn::Set(kFloats, least.back()), bytes.data());
        for (unsigned bits = bytes[0] + 256U * bytes[1]; bits != 0; bits &= bits - 1) {
            const int position = at + std::countr_zero(bits);
            std::size_t place = least.size() - 1;
            if (values[position] >= least[place]) continue;
            for (; place > 0 && least[place - 1] > values[position]; --place) {
                least[place] = least[place - 1];
                positions[place] = positions[place - 1];
            }
            least[place] = values[position];
            positions[place] = position;
        }
    }
}

void addDistances(const float* tile, int dimensions, std::span<const float> others,
                  std::span<const std::int32_t> columns, float* sums, float* credits) {
    for (Index row = 0; row < kTile; row += kStep) {
        Ways<float> own = filled(0.0F);
        forEachCentre(tile + row, dimensions, others, [&](int other, const Ways<float>& squares) HWY_ATTR {
            Ways<float> distances;
            for (int way = 0; way < kWays; ++way) {
                distances[way] = hn::Sqrt(squares[way]);
                own[way] += distances[way];
            }
            if (credits) credits[other] += total((distances[0] + distances[1]) + (distances[2] + distances[3]));
        });
        for (const auto column : columns) {
            for (int way = 0; way < kWays; ++way) {
                float* const at = sums + column * kTile + row + way * kLanes;
                hn::StoreU(own[way] + hn::LoadU(kFloats, at), kFloats, at);
            }
        }
    }
}

Index relaxReach(std::span<const float> distances, const float* cores, float ownCore, std::int32_t own, float* reach,
                 std::int32_t* sources) {
    Floats least = hn::Set(kFloats, std::numeric_limits<float>::infinity());
    for (std::size_t at = 0; at < distances.size(); at += kLanes) {
        const Floats offer = hn::Max(hn::Max(hn::LoadU(kFloats, &distances[at]), hn::LoadU(kFloats, cores + at)),
                                     hn::Set(kFloats, ownCore));
        const Floats held = hn::LoadU(kFloats, reach + at);
        const auto source =
            hn::IfThenElse(hn::RebindMask(kInts, offer < held), hn::Set(kInts, own), hn::LoadU(kInts, sources + at));
        hn::StoreU(source, kInts, sources + at);
        hn::StoreU(hn::Min(offer, held), kFloats, reach + at);
        least = hn::Min(least, hn::Min(offer, held));
    }
    least = hn::MinOfLanes(kFloats, least);
    for (Index at = 0; at < std::ssize(distances); at += kLanes) {
        if (const Index lane = hn::FindFirstTrue(kFloats, hn::LoadU(kFloats, reach + at) == least); lane >= 0)
            return at + lane;
    }
    return 0;
}

/// A container is compiled without the wider instruction set, and would not align its registers.
template <class Registers>
struct alignas(sizeof(Floats)) Aligned : Registers {};

class MixturePass {
public:
    MixturePass(int dimensions, std::span<const float> gaussians)
        : dimensions_(dimensions),
          size_(gaussianSize(dimensions)),
          gaussians_(gaussians),
          offsets_(gaussians.size() / size_ * dimensions),
          shares_(gaussians.size() / size_),
          moments_(gaussians.size(), {hn::Zero(kFloats)}) {}

    double add(const float* rows, const float* weights, std::int32_t* labels) {
        for (std::size_t g = 0; g < shares_.size(); ++g) shares_[g] = {logDensity(rows, g)};
        Floats likelihood = hn::Zero(kFloats);
        for (int way = 0; way < kWays; ++way) {
            const Floats weight = hn::LoadU(kFloats, weights + way * kLanes);
            likelihood = hn::MulAdd(weight, normalise(way, weight, labels + way * kLanes), likelihood);
        }
        for (std::size_t g = 0; g < shares_.size(); ++g) accumulate(g);
        return total(likelihood);
    }

    void flush(std::span<double> moments) const {
        for (std::size_t i = 0; i < moments.size(); ++i) moments[i] += total(moments_[i]);
    }

private:
    HWY_INLINE Ways<float> logDensity(const float* rows, std::size_t g) {
        const float* const mean = &gaussians_[g * size_ + 1];
        const float* factor = mean + dimensions_;
        auto* const offsets = &offsets_[g * dimensions_];
        Ways<float> squares = filled(0.0F);
        for (int i = 0; i < dimensions_; ++i) {
            for (int way = 0; way < kWays; ++way) {
                offsets[i][way] = hn::LoadU(kFloats, rows + i * kTile + way * kLanes) - hn::Set(kFloats, mean[i]);
            }
            Ways<float> whitened = filled(0.0F);
            for (int j = 0; j <= i; ++j, ++factor) {
                for (int way = 0; way < kWays; ++way)
                    whitened[way] = hn::MulAdd(hn::Set(kFloats, *factor), offsets[j][way], whitened[way]);
            }
            for (int way = 0; way < kWays; ++way) squares[way] = hn::MulAdd(whitened[way], whitened[way], squares[way]);
        }
        for (Floats& square : squares) square = hn::MulAdd(square, hn::Set(kFloats, -0.5F), hn::Set(kFloats, mean[-1]));
        return squares;
    }

    /// Turns log densities into weighted shares, and gives the log of their sum.
    HWY_INLINE Floats normalise(int way, Floats weight, std::int32_t* labels) {
        Floats highest = shares_[0][way];
        auto which = hn::Zero(kInts);
        for (int g = 1; g < countOf(shares_); ++g) {
            which = hn::IfThenElse(hn::RebindMask(kInts, shares_[g][way] > highest), hn::Set(kInts, g), which);
            highest = hn::Max(highest, shares_[g][way]);
        }
        hn::StoreU(which, kInts, labels);
        Floats sum = hn::Zero(kFloats);
        const Floats floor = hn::Set(kFloats, -30.0F);  // Smaller shares would become slow denormal numbers.
        for (Ways<float>& share : shares_) {
            const Floats logShare = share[way] - highest;
            share[way] = hn::IfThenElseZero(logShare > floor, hn::Exp(kFloats, hn::Max(logShare, floor)));
            sum += share[way];
        }
        const Floats scale = weight / sum;
        for (Ways<float>& share : shares_) share[way] *= scale;
        return highest + hn::Log(kFloats, sum);
    }

    HWY_INLINE void accumulate(std::size_t g) {
        const Ways<float>& share = shares_[g];
        const auto* const offsets = &offsets_[g * dimensions_];
        auto* const first = &moments_[g * size_ + 1];
        auto* second = first + dimensions_;
        first[-1] += (share[0] + share[1]) + (share[2] + share[3]);
        for (int i = 0; i < dimensions_; ++i) {
            Ways<float> scaled = share;
            for (int way = 0; way < kWays; ++way) scaled[way] *= offsets[i][way];
            first[i] += (scaled[0] + scaled[1]) + (scaled[2] + scaled[3]);
            for (int j = 0; j <= i; ++j, ++second) {
                Floats sum = *second;
                for (int way = 0; way < kWays; ++way) sum = hn::MulAdd(scaled[way], offsets[j][way], sum);
                *second = {sum};
            }
        }
    }

    int dimensions_;
    Index size_;
    std::span<const float> gaussians_;
    std::vector<Aligned<Ways<float>>> offsets_;
    std::vector<Aligned<Ways<float>>> shares_;
    std::vector<Aligned<Floats>> moments_;
};

double stepMixture(TileRange<float> points, const float* weights, std::span<const float> gaussians,
                   std::int32_t* labels, std::span<double> moments) {
    MixturePass pass(points.dimensions, gaussians);
    double likelihood = 0;
    for (Index row = 0; row < points.tiles * kTile; row += kStep)
        likelihood += pass.add(rowsAt(points, row), weights + row, labels + row);
    pass.flush(moments);
    return likelihood;
}

}  // namespace tessera::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace tessera::kernels {

HWY_EXPORT(nearestRows);
HWY_EXPORT(leastFloats);
HWY_EXPORT(leastDoubles);
HWY_EXPORT(selectLeast);
HWY_EXPORT(addDistances);
HWY_EXPORT(relaxReach);
HWY_EXPORT(stepMixture);

void nearest(TileRange<float> points, std::span<const float> centres, std::int32_t* labels, float* squaredDistances) {
    HWY_DYNAMIC_DISPATCH(nearestRows)(points, centres, labels, squaredDistances);
}

void leastDistances(TileRange<float> points, std::span<const float> centres, float* squaredDistances) {
    HWY_DYNAMIC_DISPATCH(leastFloats)(points, centres, squaredDistances);
}

void leastDistances(TileRange<double> points, std::span<const double> centres, double* squaredDistances) {
    HWY_DYNAMIC_DISPATCH(leastDoubles)(points, centres, squaredDistances);
}

void leastFew(std::span<const float> values, std::span<std::int32_t> positions, std::span<float> least) {
    HWY_DYNAMIC_DISPATCH(selectLeast)(values, positions, least);
}

void sumDistances(const float* tile, int dimensions, std::span<const float> others,
                  std::span<const std::int32_t> columns, float* sums, float* credits) {
    HWY_DYNAMIC_DISPATCH(addDistances)(tile, dimensions, others, columns, sums, credits);
}

Index relax(std::span<const float> distances, const float* cores, float ownCore, std::int32_t own, float* reach,
            std::int32_t* sources) {
    return HWY_DYNAMIC_DISPATCH(relaxReach)(distances, cores, ownCore, own, reach, sources);
}

double mixtureStep(TileRange<float> points, const float* weights, std::span<const float> gaussians,
                   std::int32_t* labels, std::span<double> moments) {
    return HWY_DYNAMIC_DISPATCH(stepMixture)(points, weights, gaussians, labels, moments);
}

}  // namespace tessera::kernels
#endif
