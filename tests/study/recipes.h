#pragma once

#include "core/choice/uplift.h"
#include "core/recipe/recipe.h"

namespace tessera::test {

/// From KEY=VALUE pairs between semicolons.
inline Settings recipe(std::string_view assignments) {
    Settings settings;
    for (const std::string& assignment : split(assignments, ';')) applyAssignment(settings, allParams(), assignment);
    return settings;
}

}  // namespace tessera::test
