#include "core/report/svg.h"

#include <array>

#include "core/base/types.h"

namespace tessera {
namespace {

std::string pointList(const std::vector<Drawing::Point>& points) {
    std::string list;
    for (const auto& [x, y] : points) list += fmt::format("{:.1f},{:.1f} ", x, y);
    return list;
}

std::string closedWithTip(std::string_view element, const std::string& tip) {
    return tip.empty() ? "/>" : fmt::format("><title>{}</title></{}>", escapedMarkup(tip), element);
}

std::string elementOf(const Drawing::Polygon& polygon) {
    return fmt::format(R"(<polygon points="{}" fill="{}" fill-opacity="{}"{})", pointList(polygon.points),
                       hexColour(polygon.colour), polygon.opacity, closedWithTip("polygon", polygon.tip));
}

std::string elementOf(const Drawing::Circle& circle) {
    return fmt::format(R"(<circle cx="{:.1f}" cy="{:.1f}" r="{}" fill="{}" stroke="{}" stroke-width="{}"{})",
                       circle.centre.first, circle.centre.second, circle.radius,
                       circle.fill ? hexColour(*circle.fill) : "none", hexColour(circle.rim), circle.rimWidth,
                       closedWithTip("circle", circle.tip));
}

std::string elementOf(const Drawing::Line& line) {
    return fmt::format(
        R"(<polyline points="{}" fill="none" stroke="{}" stroke-width="{}" stroke-linejoin="round"{}/>)",
        pointList(line.points), hexColour(line.colour), line.width,
        line.dashed ? fmt::format(R"( stroke-dasharray="{},{}")", Drawing::kDash, Drawing::kDashGap) : "");
}

std::string elementOf(const Drawing::Text& text) {
    return fmt::format(
        R"svg(<text transform="translate({:.1f},{:.1f}){}" y="{}" text-anchor="{}" fill="{}"{}>{}</text>)svg",
        text.at.first, text.at.second, text.upright ? " rotate(-90)" : "", Drawing::kBaseline,
        std::array{"start", "middle", "end"}[toInt(text.anchor)], hexColour(text.colour),
        text.isTitle ? fmt::format(R"( font-size="{}" font-weight="bold")", Drawing::kTitleSize) : "",
        escapedMarkup(text.words));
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

std::string toSvg(const Drawing& drawing) {
    std::string body;
    for (const auto& shape : drawing.shapes) body += std::visit([](const auto& own) { return elementOf(own); }, shape);
    return fmt::format(
        R"(<svg xmlns="http://www.w3.org/2000/svg" role="img" aria-label="{0}" width="{1}" height="{2}" viewBox="0 {3} {1} {2}" )"
        R"(font-family="{4}" font-size="{5}"><rect y="{3}" width="{1}" height="{2}" fill="{6}"/>{7}</svg>)",
        escapedMarkup(drawing.title), drawing.width, drawing.height, -drawing.top, kTypeface, Drawing::kTextSize,
        hexColour(drawing.paper), body);
}

}  // namespace tessera
