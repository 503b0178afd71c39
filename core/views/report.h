#pragma once

#include "core/choice/uplift.h"
#include "core/report/document.h"
#include "core/score/scorer.h"
#include "core/study/study.h"

namespace tessera {

/// The report that the study's `report.*` settings ask for. Either of `study` and `uplift` may be null.
Document buildReport(const Study* study, const Uplift* uplift, const std::string& dataName,
                     const Scoring* scoring = nullptr);

}  // namespace tessera
