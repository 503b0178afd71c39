#include "core/recipe/order_wording.h"

#include "core/recipe/order_features.h"

namespace tessera {
namespace {

/// Nobody is gone after fewer days.
constexpr double kGoneDays = 120;
/// Since the first purchase. It must also be under half of the usual customer's.
constexpr double kNewDays = 100;
constexpr double kRegularOrders = 3;

/// What is true of most members.
struct Buyers {
    double orders = 0;
    bool areLate = false;
    bool areGone = false;
    bool areNew = false;
    bool spendMuch = false;
    bool spendMost = false;
};

bool areNew(const Trait& tenure, int segment) {
    return tenure.segments[segment].median <= std::min(kNewDays, tenure.base.median / 2);
}

Claim claimOfLate(const Buyers& buyers) {
    using enum Claim::Form;
    if (buyers.spendMuch) {
        return {Noun, buyers.areGone ? phrase("lapsed big spenders") : phrase("drifting big spenders"),
                phrase("Contact them personally and soon, with an offer on what they used to buy.")};
    }
    if (buyers.orders <= 1)
        return {Noun, buyers.areGone ? phrase("lapsed one-time buyers") : phrase("one-time buyers"),
                phrase("Send one low-cost win-back message, and spend nothing more on those who don't answer.")};
    return {Noun, buyers.areGone ? phrase("lapsed customers") : phrase("drifting customers"),
            phrase("They used to come back. Ask why they stopped, and make one good offer.")};
}

Claim claimOf(const Buyers& buyers) {
    using enum Claim::Form;
    const bool regular = buyers.orders >= kRegularOrders;
    if (buyers.areLate) return claimOfLate(buyers);
    if (regular && buyers.spendMost)
        return {Noun, phrase("best customers"),
                phrase("Keep them: recognition, early access and personal service, rather than discounts.")};
    if (regular && buyers.spendMuch)
        return {Noun, phrase("loyal customers"),
                phrase("Reward their loyalty, ask for referrals, and show them what the best customers buy.")};
    if (regular)
        return {Noun, phrase("regular buyers"),
                phrase("Raise the size of their orders with bundles and cross-selling.")};
    if (buyers.areNew)
        return {Noun, phrase("new customers"),
                phrase("Earn the next order: a welcome series, and a reason to come back within weeks.")};
    if (buyers.spendMuch)
        return {Noun, phrase("occasional big spenders"),
                phrase("Find out what prompts an order, and be there with an offer when it next does.")};
    return {Noun, buyers.orders <= 1 ? phrase("one-time buyers") : phrase("occasional buyers"),
            phrase("Stay in mind with automated, seasonal reminders.")};
}

}  // namespace

std::vector<Claim> claimsByRfm(const Portrait& portrait) {
    const std::array needed{portrait.trait("R"), portrait.trait("F"), portrait.trait("M"),
                            portrait.trait(kLatenessColumn), portrait.trait(kTenureColumn)};
    const auto [recency, orders, spend, lateness, tenure] = needed;
    // Segments of other inputs are named after those.
    if (std::ranges::count(needed, nullptr) > 0 || !recency->input || !orders->input || !spend->input) return {};
    const Trait::Figures& spent = portrait.on(spend);
    const bool isTop =
        std::ranges::none_of(spend->segments, [&](const Trait::Figures& other) { return other.median > spent.median; });
    Claim claim = claimOf({.orders = portrait.on(orders).median,
                           .areLate = portrait.on(lateness).median >= kLate,
                           .areGone = portrait.on(lateness).median >= kGone && portrait.on(recency).median >= kGoneDays,
                           .areNew = areNew(*tenure, portrait.segment),
                           .spendMuch = spent.standing.aboveMedian > kMostMembers && !spent.couldBeChance,
                           .spendMost = isTop && spent.standing.highestQuarter > kMostMembers});
    claim.trait = orders;
    claim.theme = spent.standing.aboveMedian > kMostMembers ? "spend" : "frequency";
    return {claim};
}

std::vector<Claim> claimsByGrowth(const Portrait& portrait, std::string_view tenureColumn,
                                  std::string_view growthColumn) {
    const Trait* growth = portrait.trait(growthColumn);
    const Trait* tenure = portrait.trait(tenureColumn);
    if (growth == nullptr) return {};
    const Trait::Standing& change = portrait.on(growth).standing;
    const bool established = tenure != nullptr && portrait.on(tenure).standing.aboveMedian > kMostMembers;
    Claim claim{.theme = "growth", .trait = growth};
    if (portrait.on(growth).median > 0) {
        claim.words = change.highestQuarter > kMostMembers ? phrase("fast-growing") : phrase("growing");
        claim.action =
            established
                ? phrase("Loyal and spending more: approach them one to one, with tailored offers.")
                : phrase("Cross-sell while their interest is high, and show them the rewards of the next step.");
    } else if (portrait.on(growth).median < 0 && change.lowestQuarter > kMostMembers) {
        claim.words = phrase("fast-declining");
        claim.action =
            phrase("They have cut back the most, so there is the most to win back: ask why, and make a strong offer.");
    } else if (portrait.on(growth).median < 0) {
        claim.words = phrase("declining");
        claim.action = phrase("Try one low-cost win-back offer, and stop if it is not taken up.");
    } else if (change.zero > kMostMembers) {
        claim.words = phrase("steady");
        claim.action = phrase("Keep to standard service, and watch who starts to grow.");
    } else {
        return {};
    }
    return {claim};
}

}  // namespace tessera
