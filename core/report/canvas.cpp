#include "core/report/canvas.h"

#include <algorithm>
#include <array>

#include "core/base/types.h"

namespace tessera {
namespace {

std::string pointList(const std::vector<Canvas::Point>& points) {
    std::string list;
    for (const auto& [x, y] : points) list += fmt::format("{:.1f},{:.1f} ", x, y);
    return list;
}

std::string closedWithTip(std::string_view element, const std::string& tip) {
    return tip.empty() ? "/>" : fmt::format("><title>{}</title></{}>", escapedMarkup(tip), element);
}

}  // namespace

std::string escapedMarkup(std::string_view text) {
    std::string safe;
    for (const char c : text) {
        if (c == '&' || c == '<' || c == '>' || c == '"' || c == '\'') {
            safe += c == '&' ? "&amp;" : c == '<' ? "&lt;" : c == '>' ? "&gt;" : fmt::format("&#{};", toInt(c));
        } else {
            safe += static_cast<unsigned char>(c) < ' ' && c != '\n' ? ' ' : c;
        }
    }
    return safe;
}

void Canvas::rectangle(const Box& box, Colour fill, const std::string& tip) {
    body_ += fmt::format(R"(<rect x="{:.1f}" y="{:.1f}" width="{:.1f}" height="{:.1f}" fill="{}"{})",
                         std::min(box.left, box.right), box.top, std::abs(box.width()), std::max(0.0, box.height()),
                         hexColour(fill), closedWithTip("rect", tip));
}

void Canvas::circle(Point centre, double radius, Colour colour, bool hollow, const std::string& tip) {
    body_ += fmt::format(R"(<circle cx="{:.1f}" cy="{:.1f}" r="{}" fill="{}" stroke="{}" stroke-width="{}"{})",
                         centre.first, centre.second, radius, hollow ? "none" : hexColour(colour),
                         hexColour(hollow ? colour : style.paper), hollow ? 2 : 0.8, closedWithTip("circle", tip));
}

void Canvas::line(const std::vector<Point>& points, Colour colour, double width, bool dashed) {
    body_ +=
        fmt::format(R"(<polyline points="{}" fill="none" stroke="{}" stroke-width="{}" stroke-linejoin="round"{}/>)",
                    pointList(points), hexColour(colour), width, dashed ? R"( stroke-dasharray="5,4")" : "");
}

void Canvas::polygon(const std::vector<Point>& points, Colour colour, double opacity) {
    path("M" + pointList(points) + "Z", colour, opacity, {});
}

void Canvas::path(const std::string& commands, Colour colour, double opacity, const std::string& tip) {
    body_ += fmt::format(R"(<path d="{}" fill="{}" fill-opacity="{}"{})", commands, hexColour(colour), opacity,
                         closedWithTip("path", tip));
}

void Canvas::text(Point at, std::string_view words, Anchor anchor, bool strong, bool upright) {
    body_ += fmt::format(
        R"svg(<text transform="translate({:.1f},{:.1f}){}" y="4" text-anchor="{}" fill="{}">{}</text>)svg", at.first,
        at.second, upright ? " rotate(-90)" : "", std::array{"start", "middle", "end"}[toInt(anchor)],
        hexColour(strong ? style.ink : blended(style.paper, style.ink, 0.72)), escapedMarkup(words));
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

std::string Canvas::finish(const std::string& title) const {
    constexpr int kTitleHeight = 34;
    const std::string body =
        style.titled
            ? fmt::format(
                  R"svg(<text x="12" y="22" font-size="16" font-weight="bold" fill="{}">{}</text><g transform="translate(0,{})">{}</g>)svg",
                  hexColour(style.ink), escapedMarkup(title), kTitleHeight, body_)
            : body_;
    return fmt::format(
        R"(<svg xmlns="http://www.w3.org/2000/svg" role="img" aria-label="{0}" width="{1}" height="{2}" viewBox="0 0 {1} {2}" )"
        R"(font-family="{5}" font-size="12"><rect width="{1}" height="{2}" fill="{3}"/>{4}</svg>)",
        escapedMarkup(title), style.width, style.height + (style.titled ? kTitleHeight : 0), hexColour(style.paper),
        body, kTypeface);
}

}  // namespace tessera
