#pragma once

#include "core/report/document.h"
#include "core/study/study.h"

// Who the segments are. Rows and points carry the segment's place in the breakdown as their id.
namespace tessera {

/// The code and the name.
std::string titleOf(const Segment& segment);

/// Those at the places, each in quotation marks.
std::string namesInWords(const std::vector<Segment>& segments, const Rows& places);

Facts headlineFacts(const Study& study);
/// In plain words.
std::string verdictOf(const Stage& stage);
/// That of each stage, with what it explains of a goal.
std::vector<Paragraph> verdicts(const Study& study);

Grid segmentsGrid(const Study& study, const Breakdown& breakdown);
Figure sharesFigure(const Study& study, const Breakdown& breakdown);
/// With the whole base as a ring. `chosen` is a segment's place, or negative for none: it stands out, and the inputs
/// that set it apart are among the axes. With `alone`, the other segments are left out.
Figure radarFigure(const Study& study, const Breakdown& breakdown, int chosen = -1, bool alone = true);

enum class Statistic : std::uint8_t { Median, Mean, Indexed };
Grid profileGrid(const Study& study, const Breakdown& breakdown, Statistic statistic);

/// The typical values of the segments within `parent`, in two studies of the same customers.
Grid comparedProfilesGrid(const Study& first, const std::string& firstTitle, const Study& second,
                          const std::string& secondTitle, const std::string& parent);

/// One segment against the base, with what sets it apart first.
Grid traitsGrid(const Breakdown& breakdown, int segment, std::size_t most);
/// One of the undivided segments: its size, its worth and its goal.
Facts segmentFacts(const Study& study, int segment);
/// Its rule and its stability.
std::vector<Paragraph> ruleParagraphs(const Segment& segment);

}  // namespace tessera
