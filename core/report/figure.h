#pragma once

#include <cstdint>
#include <optional>
#include <variant>

#include "core/base/colour.h"
#include "core/base/text.h"

// Charts as plain data: each is described once, and drawn for the screen, HTML, PDF and SVG.

namespace tessera {

struct Series {
    enum class Style : std::uint8_t { Dots, Line, LineAndDots, Steps, Dashed, Rings, Area };

    /// Shown in the legend, unless empty.
    std::string name;
    Colour colour = 0;
    Style style = Style::Line;
    /// Only an XyChart uses x. A NaN in y is a gap.
    std::vector<double> x;
    std::vector<double> y;
    // Each of the rest is empty, or has an entry for each point.
    /// Short text drawn beside the point or bar, where there is room.
    Names labels;
    /// Plain text shown on hover.
    Names tips;
    /// What a click on the point picks.
    std::vector<int> ids;
    /// Overrides `colour`, for bars.
    std::vector<Colour> colours;
    /// Whiskers from low to high, for bars.
    std::vector<std::pair<double, double>> intervals;
    /// It stays in the background, so that another series stands out.
    bool faint = false;

    void add(double atX, double atY) {
        x.push_back(atX);
        y.push_back(atY);
    }
    Colour colourOn(Colour paper) const;
    bool hasDots() const { return style == Style::Dots || style == Style::LineAndDots || style == Style::Rings; }
    bool hasLine() const { return style != Style::Dots && style != Style::Rings; }
};

struct XyChart {
    std::string xTitle;
    std::string yTitle;
    std::vector<Series> series;
    bool wholeX = false;
    /// x is days since 1970-01-01.
    bool datesX = false;
    /// Shown as percentages.
    bool sharesX = false;
    bool sharesY = false;

    struct Zoom {
        double minX = 0;
        double maxX = 1;
        double minY = 0;
        double maxY = 1;
    };
    /// The part that is shown; without it, all the points are.
    std::optional<Zoom> zoom;
};

/// Horizontal bars: a group for each category, a bar in it for each series.
struct BarChart {
    Names categories;
    std::string valueTitle;
    std::vector<Series> series;
    bool shares = false;
};

/// Values run from 0 at the centre to 1 at the rim. A Dashed series is a reference ring.
struct RadarChart {
    Names axes;
    std::vector<Series> series;
    /// What evenly spaced rings stand for, from the innermost to the rim.
    Names scale;

    double ringOf(std::size_t place) const {
        return static_cast<double>(place + 1) / static_cast<double>(scale.size());
    }
    /// Several filled outlines would hide each other.
    double fillOf(const Series& one) const;
};

/// A grid of shaded cells.
struct HeatMap {
    /// A stretch of both axes, such as a segment's rows.
    struct Band {
        std::string name;
        Colour colour = 0;
        double share = 0;
    };

    int rows = 0;
    int columns = 0;
    /// From 0 to 1, row by row.
    std::vector<double> values;
    /// What 0 and 1 stand for.
    std::string lowLabel;
    std::string highLabel;
    // Each of the rest may be empty.
    std::vector<Band> bands;
    /// Each cell's own colour, of which its value sets the strength.
    std::vector<Colour> colours;
    Names labels;
};

/// Who moves from the groups on the left to those on the right.
struct FlowChart {
    struct Node {
        std::string name;
        Colour colour = 0;
    };
    struct Flow {
        int from = 0;
        int to = 0;
        double amount = 0;
        /// What a click on it picks; negative for nothing.
        int id = -1;
    };

    std::string leftTitle;
    std::string rightTitle;
    std::vector<Node> left;
    std::vector<Node> right;
    std::vector<Flow> flows;
};

struct Figure {
    std::string title;
    /// How to read it, in a sentence or two.
    std::string caption;
    std::variant<XyChart, BarChart, RadarChart, HeatMap, FlowChart> chart;
    /// What it shows, as a sentence; may be empty.
    std::string headline;

    /// None for a heat map or a flow chart.
    std::vector<Series> series() const {
        return std::visit(
            [](const auto& own) {
                if constexpr (requires { own.series; }) return own.series;
                return std::vector<Series>();
            },
            chart);
    }
};

}  // namespace tessera
