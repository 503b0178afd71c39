#pragma once

#include "core/report/figure.h"

namespace tessera {

struct SvgStyle {
    int width = 720;
    int height = 400;
    Colour ink = 0x1F2430;
    Colour paper = 0xFFFFFF;
};

/// The chart and its legend, without title or caption, in the part of SVG that both browsers and Qt draw.
std::string toSvg(const Figure& figure, const SvgStyle& style = {});

}  // namespace tessera
