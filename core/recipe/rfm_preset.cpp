#include "core/import/cell_value.h"
#include "core/recipe/order_steps.h"
#include "core/recipe/preset.h"
#include "core/recipe/recipe.h"
#include "core/schema/line_kinds.h"

namespace tessera {
namespace {

void rewordByRfm(std::vector<Wording>& wordings, const std::vector<Trait>& traits, const Names& /*codes*/) {
    const Trait* recency = traitOf(traits, "R");
    const Trait* frequency = traitOf(traits, "F");
    const Trait* spend = traitOf(traits, "M");
    for (std::size_t s = 0; s < wordings.size() && recency && frequency && spend; ++s) {
        const double absence = recency->segments[s].effect;
        const double worth = (frequency->segments[s].effect + spend->segments[s].effect) / 2;
        const auto reword = [&](std::string name, std::string action) {
            wordings[s].name = std::move(name);
            wordings[s].action = std::move(action);
        };
        if (worth > 1.3 && absence < 0) {
            reword(phrase("Best customers"),
                   phrase("Keep them: recognition, early access and personal service, rather than discounts."));
        } else if (worth > 0.7 && absence < -0.4) {
            reword(phrase("Loyal customers"),
                   phrase("Reward their loyalty, ask for referrals, and show them what the best customers buy."));
        } else if (worth > 0.4 && absence > -0.1) {
            reword(phrase("Valuable, drifting away"),
                   phrase("Contact them personally and soon, with an offer on what they used to buy."));
        } else if (worth > 0.1) {
            reword(
                phrase("Regulars"),
                phrase("Raise the size of their orders with bundles and cross-selling, and reward the next step up."));
        } else if (absence < -0.15) {
            reword(phrase("Recent, light buyers"),
                   phrase("Earn the next order: a welcome series, and a reason to come back within weeks."));
        } else if (absence > 0.5 && worth > -0.5) {
            reword(phrase("Slipping away"),
                   phrase("They used to be fair customers. Ask why they stopped, and make one good offer."));
        } else if (absence > 0.5) {
            reword(phrase("Lapsed"),
                   phrase("Send one low-cost win-back message, and spend nothing more on those who don't answer."));
        } else {
            reword(phrase("Occasional buyers"), phrase("Stay in mind with automated, seasonal reminders."));
        }
    }
}

void planRfm(Plan& plan, Fitting& fitting, const PlanRequest& request) {
    addUpOrders(fitting, request.recipe);
    fitting.preparation.value = request.recipe.text(kValue).empty() ? "M" : request.recipe.text(kValue);
    plan.stages[0].inputs = {"R", "F", "M"};
    if (!request.recipe.text(kOrderCost).empty()) plan.stages[0].inputs.emplace_back("C");
    plan.labels = {{"R", phrase("Days since last purchase")},
                   {"F", phrase("Orders")},
                   {"M", phrase("Net spend")},
                   {"C", phrase("Cost")}};
}

}  // namespace

double asOfDay(const Settings& recipe) {
    const std::string text = recipe.text(kOrdersAsOf);
    if (text.empty()) return kMissing;
    if (const auto day = readClearDate(text)) return *day;
    throw InputError(phrase("The as-of date must be written as 2025-03-31, not \"{}\".", text), "bad-setting",
                     {{phrase("Correct it"), kOrdersAsOf.key}});
}

Preset rfmPreset() {
    return {
        "rfm",
        "Order lines (RFM)",
        "Adds order lines up to customers, and segments them by recency, frequency and spend.",
        {&kOrderColumn, &kOrderDate, &kOrderAmount, &kOrderCost, &kOrdersAsOf, &kAmountOf, &kOrderLine, &kLineKinds},
        {},
        [] { return std::vector<StagePlan>{{.range = CountRange{3, 8}, .reword = rewordByRfm}}; },
        planRfm,
        [](const PlanRequest& request) { return holdsOrderLines(request.table, request.recipe.text(kId)); },
        true};
}

}  // namespace tessera
