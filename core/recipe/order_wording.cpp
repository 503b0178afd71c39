#include "core/recipe/order_wording.h"

#include "core/recipe/order_features.h"

namespace tessera {
namespace {

/// Nobody is gone after fewer days.
constexpr double kGoneDays = 120;
/// Since the first purchase. It must also be under half of the usual customer's.
constexpr double kNewDays = 100;
constexpr double kRegularOrders = 3;
// The segment's mean rank in spend, in standard deviations.
constexpr double kBestSpend = 1.2;
constexpr double kHighSpend = 0.4;

/// The typical member.
struct Buyer {
    double recency = 0;
    double orders = 0;
    double lateness = 0;
    double spendRank = 0;
    bool isNew = false;
};

bool areNew(const Trait& tenure, std::size_t segment) {
    return tenure.segments[segment].median <= std::min(kNewDays, tenure.base.median / 2);
}

Wording wordingOfLate(const Buyer& buyer) {
    const bool gone = buyer.lateness >= kGone && buyer.recency >= kGoneDays;
    if (buyer.spendRank > kHighSpend) {
        return {gone ? phrase("Valuable, long gone") : phrase("Valuable, drifting away"),
                {},
                phrase("Contact them personally and soon, with an offer on what they used to buy.")};
    }
    if (buyer.orders <= 1)
        return {phrase("Bought once, not back"),
                {},
                phrase("Send one low-cost win-back message, and spend nothing more on those who don't answer.")};
    return {gone ? phrase("Lapsed") : phrase("Slipping away"),
            {},
            phrase("They used to come back. Ask why they stopped, and make one good offer.")};
}

Wording wordingOf(const Buyer& buyer) {
    if (buyer.lateness >= kLate) return wordingOfLate(buyer);
    if (buyer.orders >= kRegularOrders && buyer.spendRank > kBestSpend)
        return {phrase("Best customers"),
                {},
                phrase("Keep them: recognition, early access and personal service, rather than discounts.")};
    if (buyer.isNew && buyer.orders < kRegularOrders)
        return {phrase("New customers"),
                {},
                phrase("Earn the next order: a welcome series, and a reason to come back within weeks.")};
    if (buyer.orders >= kRegularOrders && buyer.spendRank > kHighSpend)
        return {phrase("Loyal customers"),
                {},
                phrase("Reward their loyalty, ask for referrals, and show them what the best customers buy.")};
    if (buyer.orders >= kRegularOrders)
        return {phrase("Regulars"),
                {},
                phrase("Raise the size of their orders with bundles and cross-selling, and reward the next step up.")};
    if (buyer.spendRank > kHighSpend)
        return {phrase("Big, rare orders"),
                {},
                phrase("Find out what prompts an order, and be there with an offer when it next does.")};
    return {buyer.orders <= 1 ? phrase("One order so far") : phrase("Occasional buyers"),
            {},
            phrase("Stay in mind with automated, seasonal reminders.")};
}

}  // namespace

void rewordByRfm(std::vector<Wording>& wordings, const std::vector<Trait>& traits, const Names& /*codes*/) {
    const std::array needed{traitOf(traits, "R"), traitOf(traits, "F"), traitOf(traits, "M"),
                            traitOf(traits, kLatenessColumn), traitOf(traits, kTenureColumn)};
    const auto [recency, orders, spend, lateness, tenure] = needed;
    // Segments of other inputs are named after those.
    if (std::ranges::count(needed, nullptr) > 0 || std::ranges::count_if(traits, &Trait::input) > 4 || !spend->input)
        return;
    for (std::size_t s = 0; s < wordings.size(); ++s) {
        if (std::isnan(orders->segments[s].median)) continue;
        const Wording own = wordingOf({recency->segments[s].median, orders->segments[s].median,
                                       lateness->segments[s].median, spend->segments[s].effect, areNew(*tenure, s)});
        std::tie(wordings[s].name, wordings[s].action) = std::tie(own.name, own.action);
    }
}

void rewordTail(std::vector<Wording>& wordings, const std::vector<Trait>& traits, const Names& /*codes*/) {
    const Trait* tenure = traitOf(traits, kTenureColumn);
    const Trait* growth = traitOf(traits, kGrowthColumn);
    for (std::size_t s = 0; s < wordings.size() && tenure != nullptr && growth != nullptr; ++s) {
        const Trait::Figures& change = growth->segments[s];
        const bool older = tenure->segments[s].median > tenure->base.median;
        const std::string age = areNew(*tenure, s) ? phrase("New") : older ? phrase("Long-standing") : phrase("Newer");
        Wording& wording = wordings[s];
        if (change.median > 0) {
            wording.name = change.effect > 1 ? phrase("{}, growing fast", age) : phrase("{}, growing", age);
            wording.action = phrase(
                "Cross-sell while their interest is high, and check under Over time whether such customers kept "
                "growing.");
        } else if (change.median <= 0) {
            wording.name = change.median < 0 ? phrase("{}, declining", age) : phrase("{}, steady", age);
            wording.action = change.median < 0
                                 ? phrase("Try one low-cost win-back offer, and stop if it is not taken up.")
                                 : phrase("Keep to standard service, and watch who starts to grow.");
        }
    }
}

}  // namespace tessera
