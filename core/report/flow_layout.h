#pragma once

#include "core/report/figure.h"

namespace tessera {

/// Where a flow chart's parts lie, in a picture of some size.
struct FlowLayout {
    struct Side {
        double x = 0;
        /// For each node: its amount, and its upper edge.
        std::vector<double> sizes;
        std::vector<double> tops;
    };

    Side left;
    Side right;
    /// The height of one unit, and the room between two nodes.
    double scale = 0;
    double gap = 0;
    /// Each flow's upper edge at its start and at its end.
    std::vector<std::pair<double, double>> ribbons;

    FlowLayout(const FlowChart& chart, double width, double height);

    /// The id of the thinnest flow that is drawn at the point; negative for none.
    int idAt(const FlowChart& chart, double x, double y) const;
};

}  // namespace tessera
