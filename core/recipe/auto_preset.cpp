#include "core/recipe/preset.h"

namespace tessera {
namespace {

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

}  // namespace tessera
