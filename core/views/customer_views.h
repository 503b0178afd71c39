#pragma once

#include "core/report/document.h"
#include "core/score/scorer.h"

// Views of single customers. They need the study's data, and take time: make them off the window's thread.
namespace tessera {

/// id, segment, name and confidence, then the features and the describing columns.
Table customersTable(const Study& study);
/// The segments, the value and every profiled column, under their labels.
Table pivotTable(const Study& study);
Grid typicalMembersGrid(const Study& study, int segment);

/// A line for each segment, and one for the `selected` customers if there are any.
Figure distributionFigure(const Study& study, const std::string& name, const Rows& selected);
Figure silhouetteFigure(const Study& study, const Stage& stage, const RunContext& context);
Figure somFigure(const Study& study, const Stage& stage, const RunContext& context);
/// Cumulative value from the most valuable customer down; nothing without a measure of value.
std::optional<Figure> valueCurveFigure(const Study& study);

/// Two coordinates for each customer; NaN for one that has no place.
struct CustomerMap {
    std::string xTitle;
    std::string yTitle;
    std::vector<float> x;
    std::vector<float> y;
    /// The bulk of the customers: left, right, bottom and top.
    std::array<double, 4> bounds{};
    std::array<bool, 2> dates{};
};

/// Of two columns, or where either is empty of the two principal axes of the stage's inputs.
CustomerMap customerMap(const Study& study, const Stage& stage, const std::string& xColumn, const std::string& yColumn,
                        const RunContext& context);

}  // namespace tessera
