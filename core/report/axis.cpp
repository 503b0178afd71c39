#include "core/report/axis.h"

#include <algorithm>
#include <cmath>
#include <tuple>

#include "core/base/types.h"

namespace tessera {
namespace {

std::pair<double, double> extentOf(const std::vector<Series>& all, std::vector<double> Series::* values) {
    std::pair extent(kInfinity, -kInfinity);
    for (const Series& series : all) {
        for (const double value : series.*values) {
            if (std::isfinite(value)) extent = {std::min(extent.first, value), std::max(extent.second, value)};
        }
    }
    return extent.first <= extent.second ? extent : std::pair(0.0, 1.0);
}

}  // namespace

std::vector<double> Axis::ticks() const {
    std::vector<double> values;
    for (double index = std::ceil(min / step - 1e-9); index * step <= max + 1e-9 * step && values.size() < 20; ++index)
        values.push_back(index * step);
    return values;
}

std::string Axis::label(double value) const {
    if (dates) return isoDate(std::floor(value));
    if (shares) return percent(value, step < 0.01 || std::abs(step - 0.025) < 1e-9 ? 1 : 0);
    if (step >= 1e5 && step < 1e12) return grouped(value / 1e6, step < 1e6 ? 1 : 0) + "M";
    return grouped(value, std::clamp(toInt(std::ceil(-std::log10(step) - 1e-9)), 0, 8));
}

Axis axisBetween(double low, double high, bool whole) {
    if (high - low <= 1e-9 * std::max(1e-3, std::abs(high))) {
        const double margin = whole ? 1 : std::max(0.01, std::abs(high) / 20);
        std::tie(low, high) = std::pair(low == 0 ? 0 : low - margin, high + margin);
    }
    const double power = std::pow(10, std::floor(std::log10((high - low) / 7)));
    const double rough = (high - low) / 7 / power;
    const double step = std::max(whole ? 1.0 : 0.0, power * (rough > 5 ? 10 : rough > 2 ? 5 : rough > 1 ? 2 : 1));
    return {low, high, step};
}

std::pair<Axis, Axis> axesOf(const XyChart& chart) {
    const auto padded = [&](std::pair<double, double> extent, bool whole) {
        Axis axis = axisBetween(extent.first, extent.second, whole);
        const double margin = (axis.max - axis.min) * 0.06;
        axis.min -= axis.min == 0 && !whole ? 0 : margin;
        axis.max += margin;
        return axis;
    };
    Axis x = padded(extentOf(chart.series, &Series::x), chart.wholeX);
    Axis y = padded(extentOf(chart.series, &Series::y), false);
    if (const auto& zoom = chart.zoom) {
        x = {zoom->minX, zoom->maxX, axisBetween(zoom->minX, zoom->maxX, chart.wholeX || chart.datesX).step};
        y = {zoom->minY, zoom->maxY, axisBetween(zoom->minY, zoom->maxY).step};
    }
    x.dates = chart.datesX;
    if (chart.datesX) x.step *= 2;
    x.shares = chart.sharesX;
    y.shares = chart.sharesY;
    return {x, y};
}

Axis axisOf(const BarChart& chart) {
    auto [low, high] = extentOf(chart.series, &Series::y);
    for (const Series& series : chart.series) {
        for (const auto& [from, to] : series.intervals)
            std::tie(low, high) = std::pair(std::min(low, from), std::max(high, to));
    }
    Axis axis = axisBetween(std::min(0.0, low), std::max(0.0, high));
    axis.shares = chart.shares;
    return axis;
}

std::vector<std::pair<double, double>> outlineOf(const Series& series) {
    std::vector<std::pair<double, double>> points;
    for (std::size_t i = 0; i < series.y.size(); ++i) {
        if (!std::isfinite(series.y[i])) continue;
        if (series.style == Series::Style::Steps && !points.empty())
            points.emplace_back(series.x[i], points.back().second);
        points.emplace_back(series.x[i], series.y[i]);
    }
    return points;
}

}  // namespace tessera
