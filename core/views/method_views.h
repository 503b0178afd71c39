#pragma once

#include "core/report/document.h"
#include "core/study/study.h"

// How a stage's segments were found. Rows and points carry the solution's place as their id.
namespace tessera {

/// Such as "Pareto search, 4 segments".
std::string titleOf(const Solution& solution);
/// For pages that name no method. Its number is the place that `choose` takes.
std::string optionTitle(const Stage& stage, int place);
/// Its scores, and each segment's share of customers and of value.
std::string describeSolution(const Stage& stage, int place);

/// The choice with its reason and runner-up, the scoring model, and the sample.
std::vector<Paragraph> methodParagraphs(const Stage& stage);

/// `everything` adds the solutions with other numbers of segments, and the whole front.
/// `silhouettes` has, by place, some that the fit left out.
Grid metricsGrid(const Stage& stage, int current, bool everything, const std::map<int, double>& silhouettes = {});
/// What each score means.
std::vector<Paragraph> metricParagraphs();
/// The base clusterings, and those that lost their vote.
Grid membersGrid(const Study& study, const Stage& stage);
/// It has one segment, or one that is a mere sliver. Such solutions can score well, and are of no use.
bool isDegenerate(const Solution& solution);
enum class Metric : std::uint8_t { Silhouette, CalinskiHarabasz, DaviesBouldin, Agreement };
std::string metricName(Metric metric);
Figure comparisonFigure(const Stage& stage, int current, Metric metric);

/// Mean ARI by method and k, with the best base clustering as a baseline.
Grid methodByKGrid(const Stage& stage, int minK, int maxK);

}  // namespace tessera
