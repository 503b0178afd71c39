#include "core/explain/outcome_wording.h"

#include <cmath>

namespace tessera {
namespace {

// Times the base.
constexpr double kVeryHigh = 2;
constexpr double kVeryLow = 0.25;
constexpr int kLongestOutcomeName = 28;

const OutcomeProfile& leadingProfile(const std::vector<OutcomeProfile>& profiles, int segment) {
    if (profiles[0].outcome.aim != Outcome::Aim::Unknown) return profiles[0];
    return *std::ranges::max_element(profiles, {}, [&](const OutcomeProfile& profile) {
        const bool isOfFirst = profile.outcome.source == profiles[0].outcome.source;
        return isOfFirst ? std::fmax(-1, profile.segments[segment].mean.value - profile.base.value) : -kInfinity;
    });
}

std::string standingOf(const OutcomeProfile& profile, int segment) {
    const std::string label = uncapitalised(shortened(profile.outcome.label, kLongestOutcomeName));
    const double lift = profile.lift(segment);
    const int side = profile.side(segment);
    if (side == 0) return phrase("Average {}", label);
    if (side > 0) return lift >= kVeryHigh ? phrase("Very high {}", label) : phrase("High {}", label);
    return lift <= kVeryLow ? phrase("Very low {}", label) : phrase("Low {}", label);
}

std::string adviceFor(const Outcome& outcome, int side) {
    using enum Outcome::Aim;
    const std::string label = uncapitalised(outcome.label);
    if (outcome.aim == Lower && outcome.isRate) {
        return side > 0   ? phrase("Contact them first, with a reason to stay.")
               : side < 0 ? phrase("Serve them well, and save retention offers for others.")
                          : phrase("Watch them, and contact them after the riskier segments.");
    }
    if (outcome.aim == Raise && outcome.isRate) {
        return side > 0   ? phrase("Make them the offer first.")
               : side < 0 ? phrase("Leave them out of costly campaigns, or test another offer.")
                          : phrase("Add them to a campaign if the budget allows.");
    }
    if (outcome.aim == Raise) {
        return side > 0   ? phrase("Protect them: each brings more than the usual customer.")
               : side < 0 ? phrase("Serve them cheaply, and test what would grow them.")
                          : phrase("Try to move them up with a next offer.");
    }
    if (outcome.aim == Lower && side > 0) return phrase("Look here first to bring {} down.", label);
    return side > 0   ? phrase("Start here for anything that concerns {}.", label)
           : side < 0 ? phrase("Come to them last where {} is concerned.", label)
                      : phrase("Treat them like the usual customer where {} is concerned.", label);
}

}  // namespace

Wording ledByOutcome(Wording wording, const std::vector<OutcomeProfile>& profiles, int segment, bool madeForIt) {
    const OutcomeProfile& profile = leadingProfile(profiles, segment);
    const Outcome& outcome = profile.outcome;
    const OutcomeProfile::Figures& own = profile.segments[segment];
    if (std::isnan(own.mean.value)) return wording;
    const int side = profile.side(segment);

    if (madeForIt) wording.name = standingOf(profile, segment) + ": " + uncapitalised(wording.name);
    wording.description =
        trimmed(phrase("{} is {} here, against {} overall. {}", outcome.label, speltAs(outcome, own.mean.value),
                       speltAs(outcome, profile.base.value), wording.description));
    if (!madeForIt && !wording.action.empty()) return wording;
    wording.action = adviceFor(outcome, side);
    if (side >= 0 && !own.drivers.empty())
        wording.action += " " + phrase("Begin with: {}.", driverInWords(own.drivers[0], outcome));
    return wording;
}

}  // namespace tessera
