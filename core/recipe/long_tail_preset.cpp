#include "core/base/labels.h"
#include "core/formula/formula.h"
#include "core/recipe/order_wording.h"
#include "core/recipe/preset.h"
#include "core/recipe/recipe.h"
#include "core/recipe/value_groups.h"

namespace tessera {
namespace {

/// The value groups' fields, and those that only the long tail's features need.
std::vector<PresetField> airlineFields() {
    std::vector<PresetField> fields = valueFields(true);
    fields.insert(fields.end(), {{"LOAD_TIME", phrase("Date of the export")},
                                 {"FFP_DATE", phrase("Date of joining")},
                                 {"FFP_TIER", phrase("Membership tier")},
                                 {"L1Y_Flight_Count", phrase("Flights in the last year")},
                                 {"P1Y_Flight_Count", phrase("Flights in the year before")},
                                 {"L1Y_BP_SUM", phrase("Flight points in the last year")},
                                 {"P1Y_BP_SUM", phrase("Flight points in the year before")},
                                 {"ADD_POINTS_SUM_YR_2", phrase("Partner points in the last year")},
                                 {"ADD_POINTS_SUM_YR_1", phrase("Partner points in the year before")}});
    return fields;
}

const Column* airlineColumn(const PlanRequest& request, const std::string& key) {
    const auto fields = airlineFields();
    const auto found = std::ranges::find(fields, key, &PresetField::key);
    return request.mapped(found == fields.end() ? PresetField{key} : *found);
}

struct GrowthFeature {
    std::string name;
    std::string label;
    /// The first less the second, if there is a second.
    Names fields;
};

const std::vector<GrowthFeature> kGrowthFeatures{
    {"L", "Days of membership", {"LOAD_TIME", "FFP_DATE"}},
    {"T", "Membership tier", {"FFP_TIER"}},
    {"P", "Growth in fares", {"SUM_YR_2", "SUM_YR_1"}},
    {"N", "Growth in flights", {"L1Y_Flight_Count", "P1Y_Flight_Count"}},
    {"D", "Growth in flight points", {"L1Y_BP_SUM", "P1Y_BP_SUM"}},
    {"G", "Growth in partner points", {"ADD_POINTS_SUM_YR_2", "ADD_POINTS_SUM_YR_1"}}};

template <bool kAsPrinted>
std::vector<StagePlan> longTailStages() {
    StagePlan tail{.parent = "4",
                   .title = phrase("The long tail"),
                   .encoding = {.capShare = kAsPrinted ? 0 : 0.01,
                                .logarithms = false,
                                .entropyWeights = kAsPrinted,
                                .balance = !kAsPrinted},
                   .strategy = "stacking",
                   .asPrinted = kAsPrinted,
                   .claims = [](const Portrait& portrait) { return claimsByGrowth(portrait, "L", "P"); }};
    return {valueGroupsStage(kAsPrinted), tail};
}

void planLongTail(Plan& plan, Fitting& fitting, const PlanRequest& request) {
    addValueFeatures(plan, fitting, request, true);
    const auto field = [&](const std::string& key) { return quotedColumn(airlineColumn(request, key)->name()); };
    StagePlan& tail = plan.stages[1];
    Names lacking;
    for (const GrowthFeature& feature : kGrowthFeatures) {
        if (!std::ranges::all_of(feature.fields,
                                 [&](const std::string& name) { return airlineColumn(request, name) != nullptr; })) {
            lacking.push_back(
                fmt::format("{} ({}: {})", feature.name, lowerCase(translated(feature.label)), join(feature.fields)));
            continue;
        }
        const std::string formula =
            field(feature.fields[0]) + (feature.fields.size() > 1 ? " - " + field(feature.fields[1]) : "");
        fitting.add(Derive{feature.name, feature.name == "L" ? "floor(" + formula + ")" : formula});
        plan.labels[feature.name] = translated(feature.label);
        tail.inputs.push_back(feature.name);
    }
    if (!lacking.empty()) {
        plan.notices.push_back({Notice::Level::Warning, Notice::Topic::Prepare,
                                phrase("The file lacks the columns for {}. The long tail is divided on {} alone.",
                                       join(lacking, "; "), join(tail.inputs)),
                                "lacking-features"});
    }
    for (const auto& [name, label] : {std::pair("LAST_TO_END", phrase("Days since last flight")),
                                      {"SEG_KM_SUM", phrase("Kilometres flown")},
                                      {"AGE", phrase("Age")},
                                      {"GENDER", phrase("Gender")}}) {
        if (const Column* column = airlineColumn(request, name))
            plan.labels[plan.described.emplace_back(column->name())] = label;
    }
}

}  // namespace

Preset longTailPreset(bool asPrinted) {
    const auto fields = airlineFields();
    if (asPrinted) {
        return {"long-tail-paper",
                "Airline long tail, as printed",
                "The paper's recipe unchanged, for comparison: membership tier dominates it.",
                {},
                fields,
                longTailStages<true>,
                planLongTail,
                [](const PlanRequest&) { return false; }};
    }
    const auto suits = [](const PlanRequest& request) {
        return std::ranges::all_of(valueFields(true),
                                   [&](const PresetField& field) { return request.mapped(field) != nullptr; });
    };
    return {"long-tail",
            "Airline long tail",
            "Four value groups of members, then the long tail by tenure and growth.",
            {},
            fields,
            longTailStages<false>,
            planLongTail,
            suits,
            false,
            {},
            false,
            "long-tail-orders"};
}

}  // namespace tessera
