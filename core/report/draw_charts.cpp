#include <algorithm>
#include <cmath>
#include <numbers>
#include <tuple>
#include <utility>

#include "core/base/types.h"
#include "core/report/axis.h"
#include "core/report/canvas.h"
#include "core/report/flow_layout.h"

namespace tessera {
namespace {

using Anchor = Canvas::Anchor;

std::string entryOrEmpty(const Names& texts, std::size_t i) { return i < texts.size() ? texts[i] : std::string(); }

void drawBottomAxis(Canvas& canvas, const Canvas::Box& plot, const Axis& axis, const std::string& title) {
    for (const double tick : axis.ticks()) {
        const double x = plot.left + axis.place(tick) * plot.width();
        canvas.line({{x, plot.top}, {x, plot.bottom}}, canvas.faint());
        canvas.text({x, plot.bottom + 12}, axis.label(tick), Anchor::Middle);
    }
    canvas.text({(plot.left + plot.right) / 2, plot.bottom + 30}, title, Anchor::Middle, true);
}

bool isWithin(const Canvas::Box& box, Canvas::Point point) {
    constexpr double kRounding = 0.5;
    return point.first > box.left - kRounding && point.first < box.right + kRounding &&
           point.second > box.top - kRounding && point.second < box.bottom + kRounding;
}

/// The stretches of a line that lie within the box.
std::vector<std::vector<Canvas::Point>> clipped(const std::vector<Canvas::Point>& line, const Canvas::Box& box) {
    if (std::ranges::all_of(line, [&](Canvas::Point point) { return isWithin(box, point); })) return {line};
    std::vector<std::vector<Canvas::Point>> stretches;
    for (std::size_t i = 1; i < line.size(); ++i) {
        const auto [x, y] = line[i - 1];
        const double dx = line[i].first - x;
        const double dy = line[i].second - y;
        double enter = 0;
        double leave = 1;
        for (const auto& [step, room] :
             {std::pair(-dx, x - box.left), {dx, box.right - x}, {-dy, y - box.top}, {dy, box.bottom - y}}) {
            if (step < 0) enter = std::max(enter, room / step);
            if (step > 0) leave = std::min(leave, room / step);
            if (step == 0 && room < 0) leave = -1;
        }
        if (enter < leave) stretches.push_back({{x + enter * dx, y + enter * dy}, {x + leave * dx, y + leave * dy}});
    }
    return stretches;
}

/// Above their points, and only where they cover no other.
class PointLabels {
public:
    void draw(Canvas& canvas, Canvas::Point point, const std::string& label) {
        constexpr double kLineHeight = 14;
        const double half = Canvas::widthOf(label) / 2 + 3;
        const Canvas::Box box{point.first - half, point.second - kLineHeight, point.first + half, point.second};
        const auto covers = [&](const Canvas::Box& other) {
            return box.left < other.right && other.left < box.right && box.top < other.bottom && other.top < box.bottom;
        };
        if (label.empty() || std::ranges::any_of(taken_, covers)) return;
        taken_.push_back(box);
        canvas.text({point.first, point.second - kLineHeight}, label, Anchor::Middle);
    }

private:
    std::vector<Canvas::Box> taken_;
};

}  // namespace

void draw(Canvas& canvas, const XyChart& chart) {
    const auto [xAxis, yAxis] = axesOf(chart);
    double labelWidth = 0;
    for (const double tick : yAxis.ticks()) labelWidth = std::max(labelWidth, Canvas::widthOf(yAxis.label(tick)));
    const Canvas::Box room = canvas.legend(chart.series);
    const Canvas::Box plot{labelWidth + 34, 12, room.right - 24, room.bottom - 40};
    const auto at = [&, &xs = xAxis, &ys = yAxis](double x, double y) {
        return Canvas::Point(plot.left + xs.place(x) * plot.width(), plot.bottom - ys.place(y) * plot.height());
    };
    drawBottomAxis(canvas, plot, xAxis, chart.xTitle);
    for (const double tick : yAxis.ticks()) {
        canvas.line({at(xAxis.min, tick), at(xAxis.max, tick)}, canvas.faint());
        canvas.text({plot.left - 6, at(0, tick).second}, yAxis.label(tick), Anchor::End);
    }
    canvas.text({10, (plot.top + plot.bottom) / 2}, chart.yTitle, Anchor::Middle, true, true);
    PointLabels labels;
    for (const Series& series : chart.series) {
        std::vector<Canvas::Point> outline;
        for (const auto& [x, y] : outlineOf(series)) outline.push_back(at(x, y));
        for (const auto& stretch : clipped(series.hasLine() ? outline : std::vector<Canvas::Point>(), plot)) {
            if (!stretch.empty()) canvas.line(stretch, series.colour, 2, series.style == Series::Style::Dashed);
        }
        if (series.style == Series::Style::Area && !outline.empty()) {
            outline.insert(outline.end(),
                           {{outline.back().first, at(0, 0).second}, {outline.front().first, at(0, 0).second}});
            for (auto& [x, y] : outline)
                std::tie(x, y) = std::pair(std::clamp(x, plot.left, plot.right), std::clamp(y, plot.top, plot.bottom));
            canvas.polygon(outline, series.colour, 0.6);
        }
        for (std::size_t i = 0; i < series.y.size() && series.hasDots(); ++i) {
            if (!std::isfinite(series.y[i])) continue;
            const bool ring = series.style == Series::Style::Rings;
            const Canvas::Point point = at(series.x[i], series.y[i]);
            if (!isWithin(plot, point)) continue;
            canvas.circle(point, ring ? 8 : 4, series.colour, ring, entryOrEmpty(series.tips, i));
            labels.draw(canvas, point, entryOrEmpty(series.labels, i));
        }
    }
}

void draw(Canvas& canvas, const BarChart& chart) {
    double labelWidth = 0;
    for (const std::string& category : chart.categories)
        labelWidth = std::max(labelWidth, std::min(0.39 * canvas.style.width, Canvas::widthOf(category)));
    const Canvas::Box room = canvas.legend(chart.series);
    const Canvas::Box plot{labelWidth + 16, 4, room.right - 64, room.bottom - (chart.valueTitle.empty() ? 22 : 40)};
    const Axis axis = axisOf(chart);
    drawBottomAxis(canvas, plot, axis, chart.valueTitle);
    const double band = plot.height() / std::max(1, countOf(chart.categories));
    const double thickness = std::min(22.0, band * 0.76 / std::max(1, countOf(chart.series)));
    const double zero = plot.left + axis.place(0) * plot.width();
    for (std::size_t c = 0; c < chart.categories.size(); ++c) {
        const double middle = plot.top + band * (toReal(c) + 0.5);
        canvas.paragraph({plot.left - 8, middle}, chart.categories[c], Anchor::End, labelWidth, band);
        double top = middle - thickness * toReal(chart.series.size()) / 2;
        for (const Series& series : chart.series) {
            const double end = plot.left + axis.place(std::isfinite(series.y[c]) ? series.y[c] : 0) * plot.width();
            canvas.rectangle({zero, top, end, top + thickness - 1},
                             series.colours.empty() ? series.colour : series.colours[c], entryOrEmpty(series.tips, c));
            double reach = std::max(zero, end);
            if (c < series.intervals.size()) {
                const double low = plot.left + axis.place(series.intervals[c].first) * plot.width();
                const double high = plot.left + axis.place(series.intervals[c].second) * plot.width();
                canvas.line({{low, top + thickness / 2}, {high, top + thickness / 2}}, canvas.style.ink);
                for (const double x : {low, high})
                    canvas.line({{x, top + thickness / 4}, {x, top + thickness * 3 / 4}}, canvas.style.ink);
                reach = std::max(reach, high);
            }
            if (thickness >= 9)
                canvas.text({reach + 5, top + thickness / 2}, entryOrEmpty(series.labels, c), Anchor::Start);
            top += thickness;
        }
    }
}

void draw(Canvas& canvas, const RadarChart& chart) {
    const Canvas::Box room = canvas.legend(chart.series);
    const double radius = std::max(20.0, std::min(room.height() / 2 - 26, room.width() / 4));
    const auto at = [&](std::size_t axis, double value) {
        const double angle = 2 * std::numbers::pi * toReal(axis) / toReal(chart.axes.size());
        return Canvas::Point(room.width() / 2 + radius * value * std::sin(angle),
                             room.height() / 2 - radius * value * std::cos(angle));
    };
    const auto ring = [&](const std::vector<double>& values) {
        std::vector<Canvas::Point> points;
        for (std::size_t axis = 0; axis <= values.size(); ++axis)
            points.push_back(at(axis, values[axis % values.size()]));
        return points;
    };
    for (std::size_t place = 0; place < chart.scale.size(); ++place)
        canvas.line(ring(std::vector(chart.axes.size(), chart.ringOf(place))), canvas.faint());
    for (std::size_t axis = 0; axis < chart.axes.size(); ++axis) {
        canvas.line({at(axis, 0), at(axis, 1)}, canvas.faint());
        const Canvas::Point end = at(axis, 1 + 13 / radius);
        const double side = end.first - room.width() / 2;
        canvas.text(end, shortened(chart.axes[axis], 30),
                    std::abs(side) < 5 ? Anchor::Middle
                    : side > 0         ? Anchor::Start
                                       : Anchor::End,
                    true);
    }
    for (const Series& series : chart.series) {
        const bool reference = series.style == Series::Style::Dashed;
        const Colour colour = series.colourOn(canvas.style.paper);
        if (chart.fillOf(series) > 0) canvas.polygon(ring(series.y), colour, chart.fillOf(series));
        canvas.line(ring(series.y), colour, reference ? 1.5 : 2, reference);
        for (std::size_t axis = 0; axis < series.y.size() && !reference; ++axis)
            canvas.circle(at(axis, series.y[axis]), 3.5, colour, false, entryOrEmpty(series.tips, axis));
    }
    for (std::size_t place = 0; place < chart.scale.size(); ++place) {
        const auto [x, y] = at(0, chart.ringOf(place));
        canvas.text({x - 6, y + 8}, chart.scale[place], Anchor::End);
    }
}

void draw(Canvas& canvas, const HeatMap& map) {
    std::vector<Series> keys;
    keys.reserve(map.bands.size());
    for (const HeatMap::Band& band : map.bands) keys.push_back({band.name, band.colour});
    if (map.colours.empty())
        keys.insert(keys.end(), {{map.lowLabel, blended(canvas.style.paper, canvas.style.ink, 0.08)},
                                 {map.highLabel, canvas.style.ink}});
    const Canvas::Box room = canvas.legend(keys);
    const double side = std::min(room.width(), room.height()) - 20;
    const double left = (room.width() - side) / 2;
    const double cell = side / std::max(1, map.columns);
    for (int row = 0; row < map.rows; ++row) {
        const auto shade = [&](int column) {
            const int i = row * map.columns + column;
            return blended(canvas.style.paper, map.colours.empty() ? canvas.style.ink : map.colours[i],
                           std::round(map.values[i] * 16) / 16);
        };
        // Neighbours of one shade are one rectangle, which keeps the file small.
        for (int column = 0, end = 0; column < map.columns; column = end) {
            for (end = column + 1; map.labels.empty() && end < map.columns && shade(end) == shade(column);) ++end;
            const double overlap = map.labels.empty() ? 0.6 : -1;
            canvas.rectangle(
                {left + column * cell, 14 + row * cell, left + end * cell + overlap, 14 + (row + 1) * cell + overlap},
                shade(column), entryOrEmpty(map.labels, row * map.columns + column));
        }
    }
    double start = 0;
    for (const HeatMap::Band& band : map.bands) {
        const double end = start + band.share * side;
        if (map.colours.empty()) canvas.rectangle({left + start, 4, left + end, 11}, band.colour, band.name);
        if (map.colours.empty()) canvas.rectangle({left - 10, 14 + start, left - 3, 14 + end}, band.colour, band.name);
        start = end;
    }
}

void draw(Canvas& canvas, const FlowChart& chart) {
    const FlowLayout layout(chart, canvas.style.width, canvas.style.height);
    const double margin = layout.left.x;
    const auto drawSide = [&](const std::vector<FlowChart::Node>& nodes, const FlowLayout::Side& side, double outward,
                              const std::string& title) {
        const Anchor anchor = outward < 0 ? Anchor::End : Anchor::Start;
        canvas.paragraph({side.x, 15}, title, anchor, margin, 28);
        for (std::size_t i = 0; i < nodes.size(); ++i) {
            if (side.sizes[i] == 0) continue;
            const double height = side.sizes[i] * layout.scale;
            canvas.rectangle({side.x, side.tops[i], side.x + 10 * outward, side.tops[i] + std::max(1.0, height)},
                             nodes[i].colour);
            canvas.paragraph({side.x + 15 * outward, side.tops[i] + height / 2}, nodes[i].name, anchor, margin - 18,
                             height + layout.gap, " (" + grouped(side.sizes[i]) + ")");
        }
    };
    drawSide(chart.left, layout.left, -1, chart.leftTitle);
    drawSide(chart.right, layout.right, 1, chart.rightTitle);
    for (std::size_t i = 0; i < chart.flows.size(); ++i) {
        const FlowChart::Flow& flow = chart.flows[i];
        const auto [from, to] = layout.ribbons[i];
        const double height = flow.amount * layout.scale;
        constexpr int kSteps = 32;
        std::vector<Canvas::Point> outline(2 * std::size_t{kSteps + 1});
        for (int step = 0; step <= kSteps; ++step) {
            const double along = toReal(step) / kSteps;
            const double x = std::lerp(layout.left.x, layout.right.x, along);
            const double y = std::lerp(from, to, along * along * (3 - 2 * along));
            outline[step] = {x, y};
            outline.end()[-1 - step] = {x, y + height};
        }
        canvas.polygon(
            outline, chart.left[flow.from].colour, 0.45,
            fmt::format("{} → {}: {}", chart.left[flow.from].name, chart.right[flow.to].name, grouped(flow.amount)));
    }
}

}  // namespace tessera
