#include "core/latent/expectation.h"

#include <cmath>

#define HWY_DISABLED_TARGETS (HWY_SSSE3 | HWY_AVX3_DL | HWY_SVE | HWY_SVE2 | HWY_SVE_256 | HWY_SVE2_128)
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/latent/expectation_simd.cpp"
#include <hwy/foreach_target.h>
// Must follow foreach_target.h.
#include <hwy/highway.h>

#include <hwy/contrib/math/math-inl.h>

HWY_BEFORE_NAMESPACE();
namespace tessera::kernels::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

constexpr hn::CappedTag<float, kClassLanes> kClasses;
constexpr int kStride = toInt(hn::MaxLanes(kClasses));
/// A chance this far below the best is nothing, and one further below would be a slow subnormal number.
constexpr float kNegligibleLog = -40;

HWY_INLINE void addTo(float* sums, hn::Vec<decltype(kClasses)> values) {
    hn::StoreU(hn::LoadU(kClasses, sums) + values, kClasses, sums);
}

void expectEachPattern(const ExpectationInput& input, const ExpectationOutput& output) {
    const ExpectationInput in = input;
    const ExpectationOutput out = output;
    const int stateCount = in.factorValues * in.width;
    std::vector<float> buffer(stateCount);
    float* HWY_RESTRICT states = buffer.data();
    for (Index pattern = 0; pattern < in.patterns; ++pattern) {
        const std::int32_t* cells = in.cells + pattern * in.items;
        const std::int32_t* firstBlank = in.blankItems + (pattern == 0 ? 0 : in.blankEnds[pattern - 1]);
        const std::int32_t* lastBlank = in.blankItems + in.blankEnds[pattern];

        auto highest = hn::Set(kClasses, -std::numeric_limits<float>::max());
        for (int lane = 0; lane < in.width; lane += kStride) {
            auto odds = hn::Zero(kClasses);
            float pull = 0;
            for (int item = 0; item < in.items; ++item) {
                odds += hn::LoadU(kClasses, in.logOdds + cells[item] * in.width + lane);
                pull += in.pulls[cells[item]];
            }
            for (int h = 0, state = lane; h < in.factorValues; ++h, state += in.width) {
                auto log = odds + hn::LoadU(kClasses, in.priors + state) + hn::Set(kClasses, pull * in.factor[h]);
                for (const auto* blank = firstBlank; blank != lastBlank; ++blank)
                    log += hn::LoadU(kClasses, in.logTotals + *blank * stateCount + state);
                hn::StoreU(log, kClasses, states + state);
                highest = hn::Max(highest, log);
            }
        }
        highest = hn::MaxOfLanes(kClasses, highest);
        auto sums = hn::Zero(kClasses);
        for (int state = 0; state < stateCount; state += kStride) {
            const auto chance = hn::Exp(
                kClasses, hn::Max(hn::LoadU(kClasses, states + state) - highest, hn::Set(kClasses, kNegligibleLog)));
            hn::StoreU(chance, kClasses, states + state);
            sums += chance;
        }
        const float total = hn::GetLane(hn::SumOfLanes(kClasses, sums));
        out.logLikelihoods[pattern] = hn::GetLane(highest) + std::log(total);

        const float weight = in.weights[pattern];
        const auto scale = hn::Set(kClasses, weight / total);
        auto factors = hn::Zero(kClasses);
        for (int lane = 0; lane < in.width; lane += kStride) {
            auto rows = hn::Zero(kClasses);
            for (int h = 0, state = lane; h < in.factorValues; ++h, state += in.width) {
                const auto own = hn::LoadU(kClasses, states + state) * scale;
                rows += own;
                factors = hn::MulAdd(own, hn::Set(kClasses, in.factor[h]), factors);
                addTo(out.states + state, own);
                for (const auto* blank = firstBlank; blank != lastBlank; ++blank)
                    addTo(out.blankStates + *blank * stateCount + state, own);
            }
            hn::StoreU(rows * hn::Set(kClasses, 1 / weight), kClasses, out.chances + pattern * in.width + lane);
            for (int item = 0; item < in.items; ++item) addTo(out.counts + cells[item] * in.width + lane, rows);
        }
        if (in.factorValues == 1) continue;
        const float factor = hn::GetLane(hn::SumOfLanes(kClasses, factors));
        out.factors[pattern] = factor / weight;
        for (int item = 0; item < in.items; ++item) out.factorSums[cells[item]] += factor;
    }
}

}  // namespace tessera::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace tessera::kernels {

HWY_EXPORT(expectEachPattern);

void expectClasses(const ExpectationInput& input, const ExpectationOutput& output) {
    HWY_DYNAMIC_DISPATCH(expectEachPattern)(input, output);
}

}  // namespace tessera::kernels
#endif
