#include "core/wording/outcome_wording.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace tessera {
namespace {

const OutcomeProfile& leadingProfile(const std::vector<OutcomeProfile>& profiles, int segment) {
    if (profiles[0].outcome.aim != Outcome::Aim::Unknown) return profiles[0];
    return *std::ranges::max_element(profiles, {}, [&](const OutcomeProfile& profile) {
        const bool isOfFirst = profile.outcome.source == profiles[0].outcome.source;
        return isOfFirst ? std::fmax(-1, profile.segments[segment].mean.value - profile.base.value) : -kInfinity;
    });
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

Wording ledByOutcome(Wording wording, const std::vector<OutcomeProfile>& profiles, int segment, bool madeForIt,
                     const std::string& base) {
    const OutcomeProfile& profile = leadingProfile(profiles, segment);
    const Outcome& outcome = profile.outcome;
    const OutcomeProfile::Figures& own = profile.segments[segment];
    if (std::isnan(own.mean.value)) return wording;
    const int side = profile.side(segment);

    wording.description =
        trimmed(phrase("{} is {} here, against {} for {}. {}", outcome.label, speltAs(outcome, own.mean.value),
                       speltAs(outcome, profile.base.value), base, wording.description));
    if (!madeForIt && !wording.action.empty()) return wording;
    const std::string byTraits = std::exchange(wording.action, adviceFor(outcome, side));
    if (side < 0) return wording;
    if (own.drivers.empty()) {
        wording.action = trimmed(wording.action + " " + byTraits.substr(0, byTraits.find('.') + 1));
        return wording;
    }
    const OutcomeDriver& driver = own.drivers[0];
    wording.action += " " + phrase("Begin where {}: it is {} there, against {}.", driver.condition,
                                   speltAs(outcome, driver.with.value), speltAs(outcome, driver.without.value));
    return wording;
}

}  // namespace tessera
