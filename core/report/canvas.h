#pragma once

#include "core/report/drawing.h"

namespace tessera {

/// Collects a drawing's shapes.
class Canvas {
public:
    using Anchor = Drawing::Anchor;
    using Point = Drawing::Point;

    struct Box {
        double left = 0;
        double top = 0;
        double right = 0;
        double bottom = 0;

        double width() const { return right - left; }
        double height() const { return bottom - top; }
    };

    explicit Canvas(const DrawingStyle& look) : style(look) {}

    void rectangle(const Box& box, Colour fill, const std::string& tip = {});
    void circle(Point centre, double radius, Colour colour, bool hollow, const std::string& tip = {});
    void line(const std::vector<Point>& points, Colour colour, double width = 1, bool dashed = false);
    void polygon(const std::vector<Point>& points, Colour colour, double opacity, const std::string& tip = {});
    /// `at` is on the text's middle line.
    void text(Point at, std::string_view words, Anchor anchor, bool strong = false, bool upright = false);
    /// The same in as many lines as fit a box of this size, centred on `at`'s height. The `ending` is never cut.
    void paragraph(Point at, std::string_view words, Anchor anchor, double width, double height,
                   const std::string& ending = {});
    /// Lays the named series out along the bottom, and gives the room that is left above.
    Box legend(const std::vector<Series>& series);

    /// An estimate, since the reader's font is not known.
    static double widthOf(std::string_view words);
    Colour faint() const { return blended(style.paper, style.ink, 0.13); }
    Drawing finish(const std::string& title);

    DrawingStyle style;

private:
    Drawing drawing_;
};

void draw(Canvas& canvas, const XyChart& chart);
void draw(Canvas& canvas, const BarChart& chart);
void draw(Canvas& canvas, const RadarChart& chart);
void draw(Canvas& canvas, const HeatMap& map);
void draw(Canvas& canvas, const FlowChart& chart);

}  // namespace tessera
