#include "core/views/goal_views.h"

#include "core/base/labels.h"
#include "core/cluster/clusterer.h"
#include "core/views/method_views.h"

namespace tessera {
namespace {

std::string goalLabelOf(const Stage& stage) {
    const Outcome& goal = stage.breakdown.outcomes[0].outcome;
    return uncapitalised(goal.level.empty() ? goal.label : labelOf(goal.source, {}));
}

/// What the front is measured against: k-means, the tree and the rules with k segments, the choice without a goal, and
/// the analyst's own columns.
Rows yardsticksOf(const Stage& stage, int k) {
    Rows places = allRows(stage.solutionCount());
    std::erase_if(places, [&](int place) {
        const Solution& solution = stage.solution(place);
        const bool plain = solution.name == translated(clusterer("kmeans").label) ||
                           (solution.model && solution.model->kind() == Classifier::Kind::Rules);
        return !solution.isColumn() && place != stage.fit->finding.goal->blind && (!plain || solution.k != k);
    });
    return places;
}

/// By what it does, and not by its method.
std::string yardstickName(const Stage& stage, int place) {
    const Solution& solution = stage.solution(place);
    if (solution.isColumn()) return solution.name;
    if (place == stage.fit->finding.goal->blind) return phrase("Without a goal");
    if (!solution.model || solution.model->kind() != Classifier::Kind::Rules) return phrase("Plain grouping");
    return solution.kind == Solution::Kind::Baseline ? phrase("Splits on the goal") : solution.name;
}

}  // namespace

Rows goalFrontOf(const Stage& stage, CountRange range) {
    Rows front = orderBy(stage.solutionCount(), [&](int place) {
        return std::pair(stage.solution(place).k, -stage.solution(place).goal.likeness);
    });
    std::erase_if(
        front, [&](int place) { return !stage.solution(place).goal.onFront || !range.holds(stage.solution(place).k); });
    return front;
}

Figure goalFrontFigure(const Stage& stage, int current, const Rows& pinned, CountRange range) {
    const auto add = [&](Series& series, int place, const std::string& label = {}) {
        series.add(stage.solution(place).goal.likeness, stage.solution(place).goal.explained.value);
        series.labels.push_back(label);
        series.tips.push_back(describeSolution(stage, place));
        series.ids.push_back(place);
    };
    const int k = std::clamp(stage.solution(current).k, range.fewest, range.most);
    std::map<int, Series> others;
    Series front{phrase("Front with {} segments", k), kAccent, Series::Style::LineAndDots};
    for (const auto place : goalFrontOf(stage, range)) {
        const int count = stage.solution(place).k;
        Series& line =
            count == k
                ? front
                : others.try_emplace(count, Series{.colour = kGrey, .style = Series::Style::LineAndDots, .faint = true})
                      .first->second;
        add(line, place, count != k && line.y.empty() ? std::to_string(count) : "");
    }
    Series yardsticks{phrase("To compare with"), kBaselineColour, Series::Style::Dots};
    for (const auto place : yardsticksOf(stage, k)) add(yardsticks, place, yardstickName(stage, place));
    Series pins = pinnedRings();
    Series advised = recommendedRings();
    Series inUse = inUseRings();
    for (const auto place : pinned) add(pins, place);
    if (stage.fit->finding.chosen != current) add(advised, stage.fit->finding.chosen);
    add(inUse, current);

    XyChart chart{.xTitle = phrase("How alike customers in a segment are"),
                  .yTitle = capitalised(phrase("{} explained", goalLabelOf(stage))),
                  .sharesX = true,
                  .sharesY = true};
    for (const Series& series : {front, yardsticks, pins, advised, inUse}) {
        if (!series.y.empty()) chart.series.push_back(series);
    }
    for (const Series& line : others | std::views::values | std::views::reverse)
        chart.series.insert(chart.series.begin(), line);
    return {phrase("Alike, or different in {}", goalLabelOf(stage)),
            phrase("Each point is a segmentation. Further right, its segments explain more of the inputs; higher, they "
                   "explain more of {}, on held-out customers.",
                   goalLabelOf(stage)) +
                (others.empty() ? "" : " " + phrase("Grey fronts have other numbers of segments.")),
            chart};
}

Grid goalComparisonGrid(const Stage& stage, int current) {
    Grid grid{phrase("Against other ways"),
              phrase("The shares of the differences between customers that the segments explain."),
              {{phrase("Way")}, {phrase("Likeness")}, {capitalised(goalLabelOf(stage))}, {phrase("Likely range")}}};
    const int k = stage.solution(current).k;
    const auto add = [&](int place, const std::string& name) {
        if (std::ranges::count(grid.rows, place, &Grid::Row::id) > 0) return;
        const Solution& solution = stage.solution(place);
        const Estimate& explained = solution.goal.explained;
        grid.rows.push_back({{Cell::words(solution.k == k ? name : phrase("{} ({})", name, solution.k)),
                              Cell::number(solution.goal.likeness, Cell::Format::Percent),
                              Cell::number(explained.value, Cell::Format::Percent),
                              Cell::words(phrase("{} to {}", percent(explained.low), percent(explained.high)))},
                             place,
                             place == current});
    };
    add(current, phrase("In use"));
    add(stage.fit->finding.chosen, phrase("Recommended"));
    for (const auto place : yardsticksOf(stage, k)) add(place, yardstickName(stage, place));
    if (const Rows front = goalFrontOf(stage, {k, k}); !front.empty()) {
        add(front.front(), phrase("Most alike"));
        add(front.back(), phrase("Most different"));
    }
    return grid;
}

Paragraph goalParagraph(const Stage& stage) {
    const Finding& finding = stage.fit->finding;
    const int current = stage.adoption->solution;
    const Estimate& explained =
        current == finding.chosen ? finding.goal->explained : stage.solution(current).goal.explained;
    std::string text =
        phrase("On held-out customers, the segments explain {} of the differences in {} ({} to {}).",
               percent(explained.value), goalLabelOf(stage), percent(explained.low), percent(explained.high));
    if (finding.goal->real) {
        text += " " + phrase("Segments without a goal explain {}, and a score for each single customer {}.",
                             percent(stage.solution(finding.goal->blind).goal.explained.value),
                             percent(finding.goal->ceiling.value));
    }
    return {phrase("The goal."), text};
}

}  // namespace tessera
