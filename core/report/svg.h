#pragma once

#include "core/report/figure.h"

namespace tessera {

struct SvgStyle {
    int width = 700;
    /// 0 for the figure's preferred height.
    int height = 0;
    Colour ink = 0x1F2430;
    Colour paper = 0xFFFFFF;
};

int preferredHeight(const Figure& figure);

/// The chart and its legend, without title or caption, in the part of SVG that both browsers and Qt draw.
std::string toSvg(const Figure& figure, SvgStyle style = {});

}  // namespace tessera
