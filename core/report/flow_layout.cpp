#include "core/report/flow_layout.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "core/base/statistics.h"

namespace tessera {
namespace {

constexpr double kShareForNames = 0.3;
constexpr double kRoomForTitles = 36;
constexpr double kRoomBelow = 10;
constexpr double kWidestGap = 13;
/// In pixels to either side, so that a hairline can be hit.
constexpr double kClickSlack = 1.5;

}  // namespace

FlowLayout::FlowLayout(const FlowChart& chart, double width, double height)
    : left{kShareForNames * width, std::vector<double>(chart.left.size())},
      right{(1 - kShareForNames) * width, std::vector<double>(chart.right.size())} {
    for (const FlowChart::Flow& flow : chart.flows) {
        left.sizes[flow.from] += flow.amount;
        right.sizes[flow.to] += flow.amount;
    }
    const double room = height - kRoomForTitles - kRoomBelow;
    const double nodes = toReal(std::max(chart.left.size(), chart.right.size()));
    gap = std::min(kWidestGap, room / 2 / nodes);
    scale = (room - gap * (nodes - 1)) / (sumOf(left.sizes) + 1e-9);
    for (Side* side : {&left, &right}) {
        double top = kRoomForTitles;
        for (const double size : side->sizes)
            side->tops.push_back(std::exchange(top, size == 0 ? top : top + size * scale + gap));
    }
    std::vector<double> from = left.tops;
    std::vector<double> to = right.tops;
    for (const FlowChart::Flow& flow : chart.flows) {
        ribbons.emplace_back(from[flow.from], to[flow.to]);
        from[flow.from] += flow.amount * scale;
        to[flow.to] += flow.amount * scale;
    }
}

int FlowLayout::idAt(const FlowChart& chart, double x, double y) const {
    if (x < left.x || x > right.x) return -1;
    // A ribbon is a cubic curve with both handles half way across: its x is 1/2 + (3u/4 + u³) at u from -1/2 to 1/2.
    const double u = std::sinh(std::asinh(4 * ((x - left.x) / (right.x - left.x) - 0.5)) / 3);
    const double climbed = 0.5 + 1.5 * u - 2 * u * u * u;
    std::pair thinnest(kInfinity, -1);
    for (std::size_t i = 0; i < ribbons.size(); ++i) {
        const double top = std::lerp(ribbons[i].first, ribbons[i].second, climbed);
        const FlowChart::Flow& flow = chart.flows[i];
        if (y >= top - kClickSlack && y <= top + flow.amount * scale + kClickSlack)
            thinnest = std::min(thinnest, {flow.amount, flow.id});
    }
    return thinnest.second;
}

}  // namespace tessera
