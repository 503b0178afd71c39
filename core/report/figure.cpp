#include "core/report/figure.h"

#include <algorithm>

namespace tessera {

double RadarChart::fillOf(const Series& one) const {
    const auto standsOut = [](const Series& each) { return !each.faint && each.style != Series::Style::Dashed; };
    if (!standsOut(one)) return 0;
    return std::ranges::count_if(series, standsOut) > 1 ? 0.05 : 0.2;
}

Colour Series::colourOn(Colour paper) const { return faint ? blended(paper, colour, 0.3) : colour; }

}  // namespace tessera
