#pragma once

#include "core/report/document.h"
#include "core/study/study.h"

// What a study says to someone who will read no further.
namespace tessera {

/// Three to five, the weightiest first. Each lead is a sentence that can stand alone.
std::vector<Paragraph> findingsOf(const Study& study);

// Each is nothing where the study does not bear it out.
std::optional<Paragraph> concentrationFinding(const Study& study);
std::optional<Paragraph> forecastFinding(const Study& study);
std::optional<Paragraph> lapseFinding(const Study& study);
inline std::string headlineOf(const std::optional<Paragraph>& finding) { return finding ? finding->lead : ""; }

/// Each segment's size, worth and action, in their rank. Rows carry the segment's place as their id.
Grid actionsGrid(const Study& study, const Breakdown& breakdown);

}  // namespace tessera
