#include "core/recipe/preset.h"

namespace tessera {
namespace {

void planAuto(Plan& plan, Fitting& fitting, const PlanRequest& request) {
    const Schema& schema = fitting.preparation.schema;
    plan.stages[0].inputs = schema.with({Role::Input, Role::Value});
    plan.stages[0].anyOrder = true;
    plan.described = schema.with({Role::Describe});
    Names ignored = schema.with({Role::Ignore});
    std::erase_if(ignored, [&](const std::string& name) {
        return !request.recipe.entry(kRoles, name).empty() || name.starts_with('(');
    });
    if (!ignored.empty() && request.recipe.names(kInputs).empty()) {
        plan.notices.push_back(
            {Notice::Level::Info, Notice::Topic::Prepare,
             phrase("Left out as personal details, codes, constants or free text: {}.", shortened(join(ignored), 300)),
             "ignored-columns"});
    }
}

}  // namespace

Preset autoPreset() {
    return {"auto",
            "Any customer table",
            "Finds, tests and names segments with no settings.",
            {},
            {},
            [] { return std::vector<StagePlan>(1); },
            planAuto,
            [](const PlanRequest&) { return false; },
            false,
            {},
            true,
            "rfm"};
}

}  // namespace tessera
