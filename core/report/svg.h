#pragma once

#include "core/report/figure.h"

namespace tessera {

struct SvgStyle {
    int width = 700;
    /// 0 for the figure's preferred height.
    int height = 0;
    Colour ink = 0x1F2430;
    Colour paper = 0xFFFFFF;
    /// For a picture that stands alone: its title goes above it, and adds to its height.
    bool titled = false;
};

int preferredHeight(const Figure& figure);

/// The chart and its legend, without its caption, in the part of SVG that both browsers and Qt draw.
std::string toSvg(const Figure& figure, SvgStyle style = {});

}  // namespace tessera
