#pragma once

#include <QString>

#include "core/choice/uplift.h"
#include "core/recipe/recipe.h"
#include "core/report/html.h"
#include "core/views/report.h"

namespace tessera::test {

/// From KEY=VALUE pairs between semicolons.
inline Settings recipe(std::string_view assignments) {
    Settings settings;
    for (const std::string& assignment : split(assignments, ';')) applyAssignment(settings, allParams(), assignment);
    return settings;
}

inline Study run(const Table& table, std::string_view settings = {}) { return runStudy(table, recipe(settings), {}); }

inline QString reportOf(const Study& study) { return QString::fromStdString(toHtml(buildReport(&study, nullptr, {}))); }

inline Verdict verdictOf(const Study& study) { return study.stages[0].adoption->trust.verdict; }

}  // namespace tessera::test
