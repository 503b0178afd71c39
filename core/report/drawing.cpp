#include "core/report/drawing.h"

#include <algorithm>
#include <array>

#include "core/base/types.h"
#include "core/report/canvas.h"

namespace tessera {

int preferredHeight(const Figure& figure) {
    if (const auto* bars = std::get_if<BarChart>(&figure.chart))
        return std::min(760, 76 + countOf(bars->categories) * (10 + 14 * countOf(bars->series)));
    if (const auto* radar = std::get_if<RadarChart>(&figure.chart)) return 290 + 14 * countOf(radar->series);
    return 330;
}

Drawing drawingOf(const Figure& figure, DrawingStyle style) {
    if (style.height == 0) style.height = preferredHeight(figure);
    Canvas canvas(style);
    std::visit([&](const auto& chart) { draw(canvas, chart); }, figure.chart);
    return canvas.finish(figure.title);
}

}  // namespace tessera
