#include "core/recipe/preset.h"

#include "core/base/registry.h"
#include "core/recipe/order_steps.h"
#include "core/recipe/recipe.h"

namespace tessera {
namespace {

std::string lettersAndDigits(std::string_view name) {
    std::string kept = lowerCase(name);
    std::erase_if(kept, [](char c) { return (c < 'a' || c > 'z') && (c < '0' || c > '9'); });
    return kept;
}

}  // namespace

const std::vector<Preset>& presets() {
    static const std::vector<Preset> kAll{autoPreset(),
                                          rfmPreset(),
                                          rfmcPreset(),
                                          longTailPreset(false),
                                          longTailPreset(true),
                                          flightSearchPreset(),
                                          longTailOfOrdersPreset()};
    return kAll;
}

const Preset& preset(std::string_view key) { return entryOf(presets(), key, phrase("preset")); }

Settings suggestRecipe(const Table& table, Settings recipe) {
    const Settings unmapped;
    const auto suited =
        std::ranges::find_if(presets(), [&](const Preset& entry) { return entry.suits({table, unmapped}); });
    if (suited == presets().end()) return recipe;
    recipe.set(presetParam(), suited->key);
    return suited->addsUpOrders ? withOrderFields(table, recipe) : recipe;
}

const Column* PlanRequest::mapped(const PresetField& field) const {
    Names names = field.otherNames;
    names.insert(names.begin(), field.key);
    for (const std::string& name : names) {
        if (const std::string asked = recipe.entry(kColumnMap, name); !asked.empty()) return &table.at(asked);
    }
    for (const std::string& name : names) {
        const auto found = std::ranges::find(table.columns(), lettersAndDigits(name),
                                             [](const Column& c) { return lettersAndDigits(c.name()); });
        if (found != table.columns().end()) return &*found;
    }
    if (field.suits == nullptr || std::ranges::count_if(table.columns(), field.suits) != 1) return nullptr;
    return &*std::ranges::find_if(table.columns(), field.suits);
}

}  // namespace tessera
