#include "core/import/cell_value.h"
#include "core/recipe/order_features.h"
#include "core/recipe/order_steps.h"
#include "core/recipe/order_wording.h"
#include "core/recipe/preset.h"
#include "core/recipe/recipe.h"
#include "core/recipe/value_groups.h"

namespace tessera {
namespace {

void planCustomers(Plan& plan, Fitting& fitting, const PlanRequest& request) {
    plan.labels = {{"R", phrase("Days since last purchase")},
                   {"F", phrase("Orders")},
                   {"M", phrase("Net spend")},
                   {"C", phrase("Cost")}};
    addUpOrders(plan, fitting, request.recipe);
    fitting.preparation.value = request.recipe.text(kValue).empty() ? "M" : request.recipe.text(kValue);
}

void planRfm(Plan& plan, Fitting& fitting, const PlanRequest& request) {
    planCustomers(plan, fitting, request);
    plan.stages[0].inputs = {"R", "F", "M"};
    if (!request.recipe.text(kOrderCost).empty()) plan.stages[0].inputs.emplace_back("C");
}

std::vector<StagePlan> longTailOfOrdersStages() {
    return {
        valueGroupsStage(false),
        {.parent = "4",
         .title = phrase("The long tail"),
         .encoding = {.logarithms = false},
         .strategy = "stacking",
         .claims = [](const Portrait& portrait) { return claimsByGrowth(portrait, kTenureColumn, kGrowthColumn); }}};
}

/// The paper's R, F, M and C, and then its tenure and growth.
void planLongTailOfOrders(Plan& plan, Fitting& fitting, const PlanRequest& request) {
    planCustomers(plan, fitting, request);
    fitting.add(Derive{"due", "ifmissing(" + dueFormula("R", kRhythmColumn) + ", 0)"});
    plan.labels["due"] = phrase("Due to buy now");
    fitting.add(Filter{phrase("no revenue"), "M > 0"});
    plan.stages[0].inputs = {"due", "F", kAverageOrderColumn, request.recipe.text(kOrderCost).empty() ? "M" : "C"};
    plan.stages[1].inputs = {kTenureColumn, kGrowthColumn};
    plan.described.insert(plan.described.begin(), {"R", "M"});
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
        .key = "rfm",
        .label = "Order lines (RFM)",
        .help = "Adds order lines up to customers, and segments them by recency, frequency and spend.",
        .params = orderParams(),
        // Buyers of one order and all the others are two real groups, and too few to act on.
        .stages = [] { return std::vector<StagePlan>{{.range = CountRange{3, 8}, .claims = claimsByRfm}}; },
        .plan = planRfm,
        .suits = [](const PlanRequest& request) { return holdsOrderLines(request.table, request.recipe.text(kId)); },
        .addsUpOrders = true,
        .baselines = {kRfmCellColumn}};
}

Preset longTailOfOrdersPreset() {
    return {.key = "long-tail-orders",
            .label = "Order lines: the long tail",
            .help = "Four value groups of customers, then the many small ones by tenure and growth.",
            .params = orderParams(),
            .stages = longTailOfOrdersStages,
            .plan = planLongTailOfOrders,
            .suits = [](const PlanRequest&) { return false; },
            .addsUpOrders = true};
}

}  // namespace tessera
