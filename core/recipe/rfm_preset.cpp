#include "core/import/cell_value.h"
#include "core/prepare/formula.h"
#include "core/recipe/preset.h"
#include "core/recipe/recipe.h"

namespace tessera {
namespace {

const Param kOrderColumn{.key = "orders.order",
                         .label = "Order number",
                         .help = "Lines with the same number are one order.",
                         .kind = ParamKind::Column,
                         .unsetLabel = "Each line is an order"};
const Param kOrderDate{.key = "orders.date",
                       .label = "Order date",
                       .help = "When each line was bought.",
                       .kind = ParamKind::Column,
                       .unsetLabel = "Automatic"};
const Param kOrderAmount{.key = "orders.amount",
                         .label = "Amount",
                         .help = "A column, or a formula such as Quantity * Price. Refunds are negative.",
                         .kind = ParamKind::Column,
                         .unsetLabel = "Automatic"};
const Param kOrderCost{.key = "orders.cost",
                       .label = "Cost",
                       .help = "A column or formula for each line's cost, which becomes a fourth feature.",
                       .kind = ParamKind::Column,
                       .unsetLabel = "None"};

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

Plan planRfm(const PlanRequest& request) {
    const Table& table = request.table;
    const Settings recipe = withOrderFields(table, request.recipe);
    for (const Param* needed : {&kId, &kOrderDate, &kOrderAmount}) {
        if (recipe.text(*needed).empty()) {
            throw InputError(phrase(
                "The rfm preset needs order lines with a customer id, a date and an amount, and found no column for "
                "\"{}\". Name it with --set {}=COLUMN.",
                translated(needed->label), needed->key));
        }
    }
    const auto column = [&](const Param& param) {
        return recipe.text(param).empty() ? "" : table.at(recipe.text(param)).name();
    };
    const auto formula = [&](const Param& param) {
        return recipe.text(param).empty() ? "" : asFormula(table, recipe.text(param));
    };
    const OrderLines fields{column(kId),           column(kOrderColumn), column(kOrderDate),
                            formula(kOrderAmount), formula(kOrderCost),  asOfDay(recipe)};
    Plan plan{request.preparation, {{.inputs = {"R", "F", "M"}, .reword = rewordByRfm}}};
    plan.preparation.id = fields.customer;
    plan.preparation.orders = fields;
    plan.preparation.value = recipe.text(kValue).empty() ? "M" : recipe.text(kValue);
    if (!fields.cost.empty()) plan.stages[0].inputs.emplace_back("C");
    plan.labels = {{"R", phrase("Days since last purchase")},
                   {"F", phrase("Orders")},
                   {"M", phrase("Net spend")},
                   {"C", phrase("Cost")}};
    plan.notices.push_back({Notice::Level::Info, Notice::Topic::Prepare,
                            phrase("Customers are {}; dates are {}; amounts are {}; {}.", fields.customer, fields.date,
                                   recipe.text(kOrderAmount),
                                   fields.order.empty() ? phrase("each line counts as an order")
                                                        : phrase("orders are {}", fields.order))});
    return plan;
}

}  // namespace

double asOfDay(const Settings& recipe) {
    const std::string text = recipe.text(kOrdersAsOf);
    if (text.empty()) return kMissing;
    if (const auto day = readClearDate(text)) return *day;
    throw InputError(phrase("orders.as_of must be a date such as 2025-03-31, not \"{}\".", text));
}

Settings withOrderFields(const Table& table, Settings recipe) {
    const OrderLines guess = guessOrderLines(table);
    // Whoever names the date and the amount but no order column means each line to count.
    if (recipe.text(kOrderDate).empty() && recipe.text(kOrderAmount).empty() && recipe.text(kOrderColumn).empty())
        recipe.set(kOrderColumn, guess.order);
    for (const auto& [param, guessed] :
         {std::pair(&kId, guess.customer), {&kOrderDate, guess.date}, {&kOrderAmount, guess.amount}}) {
        if (recipe.text(*param).empty()) recipe.set(*param, guessed);
    }
    return recipe;
}

Preset rfmPreset() {
    return {"rfm",
            "Order lines (RFM)",
            "Adds order lines up to customers, and segments them by recency, frequency and spend.",
            {&kOrderColumn, &kOrderDate, &kOrderAmount, &kOrderCost, &kOrdersAsOf},
            {},
            planRfm,
            [](const PlanRequest& request) { return holdsOrderLines(request.table, request.roles); }};
}

}  // namespace tessera
