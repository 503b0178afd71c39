#pragma once

#include "core/report/figure.h"

namespace tessera {

struct SvgStyle {
    int width = 700;
    /// 0 for the figure's preferred height.
    int height = 0;
    Colour ink = kLight.ink;
    Colour paper = kLight.paper;
    /// For a picture that stands alone: its title goes above it, and adds to its height.
    bool titled = false;
};

int preferredHeight(const Figure& figure);

/// The chart and its legend, without its caption, in the part of SVG that both browsers and Qt draw.
std::string toSvg(const Figure& figure, SvgStyle style = {});

}  // namespace tessera
