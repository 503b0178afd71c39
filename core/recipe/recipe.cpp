#include "core/recipe/recipe.h"

#include "core/base/registry.h"
#include "core/cluster/clusterer.h"
#include "core/import/import_params.h"
#include "core/prepare/fit_encoder.h"
#include "core/recipe/conversion.h"
#include "core/recipe/preset.h"
#include "core/recipe/sources.h"
#include "core/segment/strategies.h"

namespace tessera {
void appendNew(Params& params, const Params& more) {
    for (const Param* param : more) {
        if (std::ranges::find(params, param) == params.end()) params.push_back(param);
    }
}

const Param& presetParam() {
    static const Param kParam{.key = "preset",
                              .label = "Kind of study",
                              .help = "Sets the features and methods that suit the data.",
                              .kind = ParamKind::Choice,
                              .fallback = "auto",
                              .choices = choicesOf(presets())};
    return kParam;
}

const Param& strategyParam() {
    static const Param kParam = [] {
        Param param{.key = "strategy",
                    .label = "Ensemble",
                    .help = "How base clusterings are made and combined.",
                    .kind = ParamKind::Choice,
                    .fallback = "preset",
                    .choices = choicesOf(strategies())};
        param.choices.insert(param.choices.begin(), {"preset", "Automatic"});
        return param;
    }();
    return kParam;
}

Params preparationParams() {
    Params params{&kValue, &kMissingValues, &kDuplicates, &kFilters, &kFormulas, &kJoinFile, &kJoinId};
    appendNew(params, secondImportParams());
    appendNew(params, {&kMissingCodes, &kPersonal, &kCurrencyRates, &kCurrencyOnly, &kCurrencyColumn, &kAccepted});
    appendNew(params, {&kCaps, &kLogarithms, &kScaling, &kWeighting, &kSampleSize, &kSampleMethod});
    return params;
}

Params methodParams() {
    Params params;
    for (const Clusterer& method : clusterers()) appendNew(params, method.params);
    for (const ConsensusMethod& method : consensusMethods()) appendNew(params, method.params);
    return params;
}

Params editParams() {
    return {&kMembersOff, &kChoices,      &kMerges,  &kDrills,   &kNames,
            &kColours,    &kDescriptions, &kActions, &kProfiles, &kKeptNames};
}
bool holdsPlaces(const Param& edit) { return &edit == &kChoices || &edit == &kMembersOff; }

Params reportParams() {
    return {&kReportTitle,    &kReportNotes,     &kReportLogo, &kReportColour,
            &kReportSections, &kReportCustomers, &kRadarAxes,  &kCsvExact};
}

Params campaignParams() {
    return {&kCampaignSegments, &kCampaignWhere, &kCampaignRank, &kCampaignTop, &kCampaignHoldout};
}

Params overlayParams() { return {&kLabels, &kUnits, &kCurrencySign, &kRules, &kRuleOrder}; }

Params paramsAfterFit() {
    Params params;
    for (const Params& more : {editParams(), overlayParams(), reportParams(), campaignParams()})
        appendNew(params, more);
    return params;
}

Names ruleNamesOf(const Settings& recipe) {
    const Names order = recipe.names(kRuleOrder);
    Names names;
    for (const auto& rule : recipe.map(kRules)) names.push_back(rule.first);
    std::ranges::stable_sort(names, {}, [&](const std::string& name) {
        return std::ranges::find(order, lowerCase(name), lowerCase) - order.begin();
    });
    return names;
}

Settings withRule(Settings recipe, const std::string& name, const std::string& formula) {
    recipe.set(kRuleOrder, ruleNamesOf(recipe)).setEntry(kRules, name, formula);
    return recipe.set(kRuleOrder, ruleNamesOf(recipe));
}

Params wordingParams() {
    Params params{&kNames, &kColours, &kDescriptions, &kActions, &kProfiles, &kKeptNames};
    appendNew(params, reportParams());
    appendNew(params, campaignParams());
    return params;
}

Params recipeParams() {
    Params params{&presetParam(), &kSeed,  &kSegmentCount, &kMostSegments, &kId,       &kInputs,
                  &kRoles,        &kKinds, &kHandWeights,  &kTransforms,   &kColumnMap};
    appendNew(params, {&kGoal, &kGoalAim, &kGoalKnown});
    appendNew(params, importParams());
    appendNew(params, preparationParams());
    for (const Preset& entry : presets()) appendNew(params, entry.params);
    appendNew(params, {&strategyParam(), &kPoolMembers, &kPoolColumns, &kBaselines});
    for (const Strategy& entry : strategies()) appendNew(params, entry.params);
    for (const Params& more : {methodParams(), paramsAfterFit()}) appendNew(params, more);
    return params;
}

void applyAssignment(Settings& settings, const Params& params, std::string_view assignment) {
    const std::size_t equals = assignment.find('=');
    if (equals == std::string_view::npos)
        throw InputError(phrase("\"{}\" sets nothing. Write it as KEY=VALUE.", assignment), "bad-setting");
    const std::string_view key = trimmed(assignment.substr(0, equals));
    const std::string_view value = trimmed(assignment.substr(equals + 1));
    Names related;
    for (const Param* param : params) {
        if (lowerCase(key) == param->key) {
            settings.parse(*param, value);
            return;
        }
        if (param->kind == ParamKind::Map && lowerCase(key).starts_with(param->key + ".")) {
            const std::string name(key.substr(param->key.size() + 1));
            settings = param == &kRules ? withRule(settings, name, std::string(value))
                                        : settings.setEntry(*param, name, std::string(value));
            return;
        }
        if (param->key.starts_with(lowerCase(key.substr(0, 4)))) related.push_back(param->key);
    }
    throw InputError(
        phrase("There is no setting \"{}\". {}", key,
               related.empty() ? phrase("`tessera settings` lists them.") : phrase("Did you mean: {}?", join(related))),
        "bad-setting");
}

Settings aboutColumnsOf(const Table& table, Settings recipe) {
    Names inputs = recipe.names(kInputs);
    std::erase_if(inputs, [&](const std::string& name) { return !table.find(name); });
    NameMap roles = recipe.map(kRoles);
    std::erase_if(roles, [&](const auto& entry) { return !table.find(entry.first); });
    return recipe.set(kInputs, inputs).set(kRoles, roles);
}

Settings without(Settings settings, const Params& params) {
    for (const Param* param : params) settings.reset(*param);
    return settings;
}

Settings only(const Settings& settings, const Params& params) {
    Settings kept;
    for (const Param* param : params) {
        if (settings.isSet(*param)) kept.set(*param, settings.value(*param));
    }
    return kept;
}

}  // namespace tessera
