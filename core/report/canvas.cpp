#include "core/report/canvas.h"

#include <algorithm>

#include "core/base/types.h"

namespace tessera {

void Canvas::rectangle(const Box& box, Colour fill, const std::string& tip) {
    const double bottom = std::max(box.top, box.bottom);
    polygon({{box.left, box.top}, {box.right, box.top}, {box.right, bottom}, {box.left, bottom}}, fill, 1, tip);
}

void Canvas::circle(Point centre, double radius, Colour colour, bool hollow, const std::string& tip) {
    drawing_.shapes.emplace_back(hollow ? Drawing::Circle{centre, radius, std::nullopt, colour, 2, tip}
                                        : Drawing::Circle{centre, radius, colour, style.paper, 0.8, tip});
}

void Canvas::line(const std::vector<Point>& points, Colour colour, double width, bool dashed) {
    drawing_.shapes.emplace_back(Drawing::Line{points, colour, width, dashed});
}

void Canvas::polygon(const std::vector<Point>& points, Colour colour, double opacity, const std::string& tip) {
    drawing_.shapes.emplace_back(Drawing::Polygon{points, colour, opacity, tip});
}

void Canvas::text(Point at, std::string_view words, Anchor anchor, bool strong, bool upright) {
    // As a browser shows it.
    const std::string spaced = join(split(replaced(words, "\n", " "), ' '), " ");
    drawing_.shapes.emplace_back(
        Drawing::Text{at, spaced, anchor, strong ? style.ink : blended(style.paper, style.ink, 0.72), upright});
}

void Canvas::paragraph(Point at, std::string_view words, Anchor anchor, double width, double height,
                       const std::string& ending) {
    constexpr double kLineHeight = 14;
    const double perCharacter = widthOf(words) / std::max(1, countOf(charactersOf(words)));
    const int length = std::max(4, toInt(width / std::max(1.0, perCharacter) + 0.01));
    const int room = std::max(1, toInt(height / kLineHeight));
    Names lines = wrapped(words, length, room);
    if (!ending.empty() && countOf(lines) < room && countOf(lines.back()) + countOf(ending) > length)
        lines.emplace_back();
    lines.back() = shortened(lines.back(), std::max(4, length - countOf(ending))) + ending;
    at.second -= kLineHeight * toReal(lines.size() - 1) / 2;
    for (const std::string& line : lines) {
        text(at, trimmed(line), anchor, true);
        at.second += kLineHeight;
    }
}

double Canvas::widthOf(std::string_view words) {
    double width = 0;
    // The first byte of a three-byte character is most often that of a wide East Asian one.
    for (const char c : words) width += (c & 0xC0) == 0x80 ? 0 : static_cast<unsigned char>(c) > 0xE2 ? 12 : 6.6;
    return width;
}

Canvas::Box Canvas::legend(const std::vector<Series>& series) {
    std::vector<std::pair<Point, const Series*>> entries;
    Point at(8, 0);
    for (const Series& one : series) {
        if (one.name.empty()) continue;
        const double width = 34 + widthOf(shortened(one.name, 48));
        if (at.first + width > style.width && at.first > 8) at = {8, at.second + 18};
        entries.emplace_back(at, &one);
        at.first += width;
    }
    const double top = style.height - (entries.empty() ? 0 : at.second + 24);
    for (const auto& [place, one] : entries) {
        const Point mark(place.first + 6, top + place.second + 13);
        if (one->style == Series::Style::Dashed) {
            line({{mark.first - 7, mark.second}, {mark.first + 7, mark.second}}, one->colour, 1.5, true);
        } else {
            circle(mark, 5, one->colour, one->style == Series::Style::Rings);
        }
        text({mark.first + 11, mark.second}, shortened(one->name, 48), Anchor::Start, true);
    }
    return {0, 0, toReal(style.width), top};
}

Drawing Canvas::finish(const std::string& title) {
    constexpr int kTitleHeight = 34;
    const int top = style.titled ? kTitleHeight : 0;
    if (style.titled)
        drawing_.shapes.emplace_back(
            Drawing::Text{.at = {12, -top / 2.0}, .words = title, .colour = style.ink, .isTitle = true});
    return {title, style.width, style.height + top, top, style.paper, std::move(drawing_.shapes)};
}

}  // namespace tessera
