#include "core/views/front_views.h"

#include <map>

#include "core/base/labels.h"
#include "core/views/method_views.h"

namespace tessera {
namespace {

XyChart frontAxes() { return {phrase("How much the agreement varies between methods"), phrase("Average agreement")}; }

/// The part of the plane that the chart is about.
class Frame {
public:
    explicit Frame(const std::vector<Agreement>& points) {
        if (points.empty()) return;
        // Room for the nearest of the others, and a band at the edge for the rest.
        constexpr double kMargin = 0.2;
        constexpr double kLeastSpan = 0.005;
        const auto [left, right] = std::ranges::minmax(points, {}, &Agreement::deviation);
        const auto [low, high] = std::ranges::minmax(points, {}, &Agreement::mean);
        const double across = kMargin * std::max(kLeastSpan, right.deviation - left.deviation);
        const double up = kMargin * std::max(kLeastSpan, high.mean - low.mean);
        least_ = {low.mean - up, std::max(0.0, left.deviation - across)};
        most_ = {high.mean + up, right.deviation + across};
    }

    Agreement placeOf(Agreement point) const {
        return {std::clamp(point.mean, least_.mean, most_.mean),
                std::clamp(point.deviation, least_.deviation, most_.deviation)};
    }

private:
    Agreement least_{-kInfinity, -kInfinity};
    Agreement most_{kInfinity, kInfinity};
};

bool isBetterInBoth(const Agreement& a, const Agreement& b) { return a.mean > b.mean && a.deviation < b.deviation; }

}  // namespace

Series pinnedRings() { return {phrase("Pinned"), kViolet, Series::Style::Rings}; }
Series recommendedRings() { return {phrase("Recommended"), kGreen, Series::Style::Rings}; }
Series inUseRings() { return {phrase("In use"), kWarm, Series::Style::Rings}; }

Rows frontOf(const Stage& stage, CountRange range) {
    const auto& solutions = stage.fit->finding.solutions;
    const bool improved = std::ranges::count(solutions, "pareto", &Solution::method) > 0;
    Rows searched = allRows(stage.solutionCount());
    std::erase_if(searched, [&](int i) {
        return (!solutions[i].onFront && !solutions[i].bestForK) || (improved && solutions[i].method != "pareto");
    });
    Rows within = searched;
    const bool narrowed = std::erase_if(within, [&](int i) { return !range.holds(solutions[i].k); }) > 0;
    Rows front = within;
    std::erase_if(front, [&](int i) {
        const auto beats = [&](int other) {
            return isBetterInBoth(solutions[other].agreement, solutions[i].agreement);
        };
        return !solutions[i].onFront && (!narrowed || std::ranges::any_of(within, beats));
    });
    return front;
}

Figure paretoFigure(const Stage& stage, int current, const Rows& pinned, CountRange range) {
    const auto& solutions = stage.fit->finding.solutions;
    const int recommended = stage.fit->finding.chosen;
    // In the order of Solution::Kind.
    std::array others{Series{phrase("Single methods"), kGrey, Series::Style::Dots},
                      Series{phrase("To compare with"), kBaselineColour, Series::Style::Dots},
                      Series{phrase("Other combinations"), kGreen, Series::Style::Dots}};
    Series front{phrase("Pareto front"), kAccent, Series::Style::LineAndDots};
    Series knee{phrase("Best balance"), kPink, Series::Style::Rings};
    Series pins = pinnedRings();
    Series advised = recommendedRings();
    Series inUse = inUseRings();

    const Rows onFront = frontOf(stage, range);
    // One point spans nothing, so then the results that are compared set the scale.
    std::vector<Agreement> spanning;
    for (int i = 0; i < stage.solutionCount(); ++i) {
        const bool compared = range.holds(solutions[i].k) && !isDegenerate(solutions[i]);
        if (onFront.size() > 1 ? std::ranges::count(onFront, i) > 0 : compared)
            spanning.push_back(solutions[i].agreement);
    }
    const Frame frame(spanning);
    const auto add = [&](Series& series, int i, const std::string& label) {
        const Agreement place = frame.placeOf(solutions[i].agreement);
        series.add(place.deviation, place.mean);
        series.labels.push_back(label);
        series.tips.push_back(describeSolution(stage, i));
        series.ids.push_back(i);
    };
    for (const auto i : onFront) {
        add(front, i, i == onFront[0] ? phrase("{} (highest)", solutions[i].k) : std::to_string(solutions[i].k));
        if (solutions[i].knee) add(knee, i, {});
    }
    for (int i = 0; i < stage.solutionCount(); ++i) {
        const Solution& solution = solutions[i];
        const bool listed =
            range.holds(solution.k) && solution.heldOut.empty() && (!solution.onFront || solution.bestForK);
        if (std::ranges::count(onFront, i) == 0 && (listed || i == current || i == recommended))
            add(others[toInt(solution.off || !solution.heldOut.empty() ? Solution::Kind::Baseline : solution.kind)], i,
                {});
    }
    for (const auto i : pinned) add(pins, i, {});
    if (recommended != current) add(advised, recommended, {});
    add(inUse, current, {});
    XyChart chart = frontAxes();
    for (const Series& series : {others[0], others[1], others[2], front, knee, pins, advised, inUse}) {
        if (!series.y.empty()) chart.series.push_back(series);
    }
    return {phrase("Pareto front"),
            phrase("Each point is a segmentation, and its number counts its segments. Higher agrees more with the many "
                   "methods "
                   "tried; further left agrees more evenly. Results that lie beyond the front stand at the margin."),
            chart};
}

Grid frontGrid(const Stage& stage, int current, CountRange range) {
    Grid grid{phrase("The points of the front"),
              {},
              {{phrase("Option")}, {phrase("Segments")}, {phrase("Agreement")}, {phrase("Smallest")}}};
    Rows places = frontOf(stage, range);
    for (const int place : {stage.fit->finding.chosen, current}) {
        if (std::ranges::count(places, place) == 0) places.insert(places.begin(), place);
    }
    for (const int place : places) {
        const Solution& solution = stage.solution(place);
        const double smallest = toReal(std::ranges::min(solution.sizes)) / toReal(stage.fit->sample.size());
        grid.rows.push_back(
            {{Cell::words(place == stage.fit->finding.chosen ? phrase("Recommended") : std::to_string(place + 1)),
              Cell::number(solution.k, Cell::Format::Whole),
              Cell::number(solution.agreement.mean, Cell::Format::Percent),
              Cell::number(smallest, Cell::Format::Percent)},
             place,
             place == current});
    }
    return grid;
}

std::string recommendationOf(const Stage& stage) {
    const Finding& finding = stage.fit->finding;
    const Solution& chosen = stage.solution(finding.chosen);
    std::string said = phrase("Recommended: {}. {}", uncapitalised(optionTitle(stage, finding.chosen)), finding.reason);
    const Rows front = frontOf(stage);
    if (front.empty() || chosen.kind == Solution::Kind::ForGoal || std::ranges::count(front, finding.chosen) > 0)
        return said;
    if (chosen.bestForK)
        return said + " " +
               phrase("It is the best with {} segments, but another number agrees better, so it lies off the front.",
                      chosen.k);
    return said + " " +
           (chosen.modelOf >= 0 && stage.solution(chosen.modelOf).onFront
                ? phrase("It lies beside the front, since its borders were made simple enough to score.")
                : phrase("It is not on the front, which weighs only agreement with the methods tried."));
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
