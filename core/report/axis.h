#pragma once

#include "core/report/figure.h"

namespace tessera {

/// A range with round ticks, the same on screen and in reports.
struct Axis {
    double min = 0;
    double max = 1;
    double step = 1;
    bool shares = false;
    bool dates = false;

    std::vector<double> ticks() const;
    std::string label(double value) const;
    /// From 0 at `min` to 1 at `max`.
    double place(double value) const { return (value - min) / (max - min); }
};

Axis axisBetween(double low, double high, bool whole = false);
std::pair<Axis, Axis> axesOf(const XyChart& chart);
Axis axisOf(const BarChart& chart);

/// The points that a series' line passes through.
std::vector<std::pair<double, double>> outlineOf(const Series& series);

}  // namespace tessera
