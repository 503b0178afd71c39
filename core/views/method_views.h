#pragma once

#include "core/report/document.h"
#include "core/study/study.h"

// How a stage's segments were found. Rows and points carry the solution's place as their id.
namespace tessera {

/// Such as "Pareto search, 4 segments".
std::string titleOf(const Solution& solution);
/// Its scores, and each segment's share of customers and of value.
std::string describeSolution(const Stage& stage, int place);

/// The choice with its reason and runner-up, the scoring model, and the sample.
std::vector<Paragraph> methodParagraphs(const Stage& stage);

/// The solutions on the front, from the highest agreement down.
Rows frontOf(const Stage& stage);
/// `current` is ringed, and so are the `pinned`.
Figure paretoFigure(const Stage& stage, int current, const Rows& pinned = {});
Figure growingFrontFigure(const std::vector<FrontPoint>& front);

/// `everything` adds the solutions with other numbers of segments, and the whole front.
Grid metricsGrid(const Stage& stage, int current, bool everything);
enum class Metric : std::uint8_t { Silhouette, CalinskiHarabasz, DaviesBouldin, Agreement };
std::string metricName(Metric metric);
Figure comparisonFigure(const Stage& stage, int current, Metric metric);

/// Mean ARI by method and k, with the best base clustering as a baseline.
Grid methodByKGrid(const Stage& stage, int minK, int maxK);

/// Those that the stage has of: the score by k, BIC by k, the threshold sweep and the consensus heat map.
std::vector<Figure> whyThisKFigures(const Study& study, const Stage& stage);
Figure weightsFigure(const Study& study, const Stage& stage);
Grid mappingGrid(const Stage& stage);

Grid sampleGrid(const std::vector<SampleFit>& fits);
Figure sampleFigure(const SampleFit& fit);

}  // namespace tessera
