#pragma once

#include "core/report/figure.h"

namespace tessera {

struct DrawingStyle {
    int width = 700;
    /// 0 for the figure's preferred height.
    int height = 0;
    Colour ink = kLight.ink;
    Colour paper = kLight.paper;
    /// For a picture that stands alone: its title goes above it, and adds to its height.
    bool titled = false;
};

/// A figure as plain shapes, for SVG and for Qt's painter. Sizes are in pixels.
struct Drawing {
    using Point = std::pair<double, double>;
    enum class Anchor : std::uint8_t { Start, Middle, End };

    struct Polygon {
        std::vector<Point> points;
        Colour colour = 0;
        double opacity = 1;
        std::string tip;
    };
    struct Circle {
        Point centre;
        double radius = 0;
        std::optional<Colour> fill;
        Colour rim = 0;
        double rimWidth = 0;
        std::string tip;
    };
    struct Line {
        std::vector<Point> points;
        Colour colour = 0;
        double width = 1;
        bool dashed = false;
    };
    struct Text {
        /// On its middle line, which lies kBaseline above the line that it stands on.
        Point at;
        std::string words;
        Anchor anchor = Anchor::Start;
        Colour colour = 0;
        bool upright = false;
        bool isTitle = false;
    };

    static constexpr int kTextSize = 12;
    static constexpr int kTitleSize = 16;
    static constexpr int kBaseline = 4;
    static constexpr int kDash = 5;
    static constexpr int kDashGap = 4;

    std::string title;
    int width = 0;
    int height = 0;
    /// The room for a title, which lies above the origin and is part of the height.
    int top = 0;
    Colour paper = 0;
    std::vector<std::variant<Polygon, Circle, Line, Text>> shapes;
};

int preferredHeight(const Figure& figure);

/// The chart and its legend, without its caption.
Drawing drawingOf(const Figure& figure, DrawingStyle style = {});

}  // namespace tessera
