#pragma once

#include "tests/support/synthetic.h"

namespace tessera::test {

struct Planting {
    int rows = 1000;
    int classes = 3;
    /// The deviation of the classes' means in each telling column.
    double gap = 1.1;
    /// How strongly one habit moves every column within a class.
    double habit = 0;
    /// Further columns, in which the classes do not differ.
    int idle = 0;
    Seed seed = 1;
};

/// With missing values.
struct Planted : Labelled {
    Dataset dataset() const {
        Dataset data = Dataset::numeric(points.array().isNaN().select(0, points));
        data.blanks = points.array().isNaN();
        return data;
    }

    std::string csv() const {
        const Table all = table();
        std::string text = "id," + join(all.names(), ",") + "\n";
        for (Index row = 0; row < all.rowCount(); ++row) {
            text += fmt::format("c{}", row);
            for (const Column& column : all.columns()) text += "," + column.text(row);
            text += "\n";
        }
        return text;
    }
};

/// Synthetic overlapping classes in twelve columns of measurements, ratings and flags, of which some have blanks.
inline Planted plantedClasses(const Planting& planting) {
    constexpr int kTelling = 12;
    Random random(planting.seed);
    const Eigen::MatrixXd means =
        Eigen::MatrixXd::NullaryExpr(planting.classes, kTelling, [&] { return planting.gap * random.normal(); });
    Planted data{{Points(planting.rows, kTelling + planting.idle), Labels(planting.rows)}};
    for (int row = 0; row < planting.rows; ++row) {
        const int own = data.truth[row] = random.below(planting.classes);
        const double habit = planting.habit * random.normal();
        for (int c = 0; c < data.points.cols(); ++c) {
            const double z = (c < kTelling ? means(own, c) : 0) + habit + random.normal();
            const double value =
                std::array{std::round(64 * z) / 64, std::clamp(std::round(3 + z), 1.0, 5.0), toReal(z > 0)}[c % 3];
            data.points(row, c) = static_cast<float>(c % 4 == 0 && random.chance(0.1) ? kMissing : value);
        }
    }
    return data;
}

}  // namespace tessera::test
