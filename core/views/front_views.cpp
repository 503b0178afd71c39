#include "core/views/front_views.h"

#include <map>

#include "core/base/labels.h"
#include "core/views/method_views.h"

namespace tessera {
namespace {

XyChart frontAxes() {
    return {phrase("Disagreement between members (deviation of ARI)"), phrase("Agreement (mean ARI)")};
}

}  // namespace

Rows frontOf(const Stage& stage) {
    const auto& solutions = stage.fit->finding.solutions;
    const bool improved = std::ranges::count(solutions, "pareto", &Solution::method) > 0;
    Rows front = allRows(stage.solutionCount());
    std::erase_if(front, [&](int i) { return !solutions[i].onFront || (improved && solutions[i].method != "pareto"); });
    return front;
}

Figure paretoFigure(const Stage& stage, int current, const Rows& pinned) {
    const auto& solutions = stage.fit->finding.solutions;
    Series bases{phrase("Base clusterings"), kGrey, Series::Style::Dots};
    Series rivals{phrase("Other consensus results"), 0x009E73, Series::Style::Dots};
    Series front{phrase("Pareto front"), kAccent, Series::Style::LineAndDots};
    Series knee{phrase("Knee"), 0xCC79A7, Series::Style::Rings};
    Series pins{phrase("Pinned"), 0x7A68C9, Series::Style::Rings};
    Series inUse{phrase("In use"), kWarm, Series::Style::Rings};
    const Rows onFront = frontOf(stage);
    const auto add = [&](Series& series, int i, const std::string& label) {
        series.add(solutions[i].agreement.deviation, solutions[i].agreement.mean);
        series.labels.push_back(label);
        series.tips.push_back(describeSolution(stage, i));
        series.ids.push_back(i);
    };
    for (int i = 0; i < stage.solutionCount(); ++i) {
        if (std::ranges::count(onFront, i) > 0) {
            add(front, i, i == onFront[0] ? phrase("{} (highest)", solutions[i].k) : std::to_string(solutions[i].k));
            if (solutions[i].knee) add(knee, i, {});
        } else if (!solutions[i].onFront || solutions[i].bestForK || i == current) {
            add(solutions[i].kind == Solution::Kind::Consensus ? rivals : bases, i, {});
        }
    }
    for (const auto i : pinned) add(pins, i, {});
    add(inUse, current, {});
    XyChart chart = frontAxes();
    for (const Series& series : {bases, rivals, front, knee, pins, inUse}) {
        if (!series.y.empty()) chart.series.push_back(series);
    }
    return {phrase("Pareto front"),
            phrase("Each point is a segmentation, and its number counts its segments. Higher agrees more with the base "
                   "clusterings; further left agrees more evenly."),
            chart};
}

Figure growingFrontFigure(const std::vector<FrontPoint>& front) {
    XyChart chart = frontAxes();
    Series& series = chart.series.emplace_back(Series{{}, kAccent, Series::Style::LineAndDots});
    for (const FrontPoint& point : front) {
        series.add(point.agreement.deviation, point.agreement.mean);
        series.labels.push_back(std::to_string(point.k));
    }
    return {phrase("Pareto front, so far"), {}, chart};
}

}  // namespace tessera
