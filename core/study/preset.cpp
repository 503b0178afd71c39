#include "core/study/preset.h"

#include "core/base/registry.h"
#include "core/study/recipe.h"

namespace tessera {
namespace {

std::string lettersAndDigits(std::string_view name) {
    std::string kept = lowerCase(name);
    std::erase_if(kept, [](char c) { return (c < 'a' || c > 'z') && (c < '0' || c > '9'); });
    return kept;
}

Plan planAuto(const PlanRequest& request) {
    if (request.recipe.names(kInputs).empty() && holdsOrderLines(request.table, request.roles)) {
        const OrderLines fields = guessOrderLines(request.table);
        throw InputError(
            phrase("These are order lines, with several for each customer. To segment the customers, use: --preset rfm "
                   "--id \"{}\"{} --set \"orders.date={}\" --set \"orders.amount={}\"",
                   fields.customer, fields.order.empty() ? "" : fmt::format(" --set \"orders.order={}\"", fields.order),
                   fields.date, fields.amount));
    }
    Plan plan{request.preparation,
              {{.inputs = columnsWith(request.roles, {Role::Input, Role::Value})}},
              columnsWith(request.roles, {Role::Describe})};
    Names ignored = columnsWith(request.roles, {Role::Ignore});
    std::erase_if(ignored, [&](const std::string& name) { return !request.recipe.entry(kRoles, name).empty(); });
    if (!ignored.empty() && request.recipe.names(kInputs).empty()) {
        plan.notices.push_back(
            {Notice::Level::Info, Notice::Topic::Prepare,
             phrase("Left out as codes, constants or free text: {}.", shortened(join(ignored), 300))});
    }
    return plan;
}

}  // namespace

Preset autoPreset() {
    return {"auto",
            "Any customer table",
            "Finds, tests and names segments with no settings.",
            {},
            {},
            planAuto,
            [](const PlanRequest&) { return false; }};
}

const std::vector<Preset>& presets() {
    static const std::vector<Preset> kAll{autoPreset(), rfmPreset(), longTailPreset(false), longTailPreset(true),
                                          flightSearchPreset()};
    return kAll;
}

const Preset& preset(std::string_view key) { return entryOf(presets(), key, phrase("preset")); }

Settings suggestRecipe(const Table& table, const std::vector<ColumnRole>& roles, Settings recipe) {
    const Settings unmapped;
    const auto suited =
        std::ranges::find_if(presets(), [&](const Preset& entry) { return entry.suits({table, roles, unmapped}); });
    if (suited == presets().end()) return recipe;
    recipe.set(presetParam(), suited->key);
    return suited->key == "rfm" ? withOrderFields(table, recipe) : recipe;
}

const Column* PlanRequest::mapped(const std::string& field, const Names& otherNames) const {
    if (const std::string asked = recipe.entry(kColumnMap, field); !asked.empty()) return &table.at(asked);
    Names names = otherNames;
    names.insert(names.begin(), field);
    for (const std::string& name : names) {
        const auto found = std::ranges::find(table.columns(), lettersAndDigits(name),
                                             [](const Column& c) { return lettersAndDigits(c.name()); });
        if (found != table.columns().end()) return &*found;
    }
    return nullptr;
}

const Trait* traitOf(const std::vector<Trait>& traits, std::string_view column) {
    const auto found = std::ranges::find(traits, column, &Trait::column);
    return found == traits.end() ? nullptr : &*found;
}

}  // namespace tessera
