#pragma once

#include "core/base/context.h"
#include "core/base/settings.h"
#include "core/numeric/points.h"

namespace tessera {

inline const Param kBasis{
    .key = "basis",
    .label = "Where inputs repeat one fact",
    .help = "Nine kinds of spend tell how much a customer buys, the level, and also what, the mix.",
    .kind = ParamKind::Choice,
    .fallback = "both",
    .choices = {{"both", "Segment on level and mix"},
                {"level", "On the level"},
                {"mix", "On the mix"},
                {"inputs", "Give every input its full say"}}};

/// Numbers that rise and fall together. Their signed mean is the level, and what each has beyond that is the mix.
struct Theme {
    Rows columns;
    /// 1 or -1 for each.
    std::vector<double> signs;
    // The factors by which those two count.
    double level = 1;
    double mix = 1;
};

/// Coordinates in which no theme outvotes the other inputs.
struct Basis {
    std::vector<Theme> themes;

    /// As `basis` in the settings asks.
    static Basis of(const Dataset& data, const Settings& settings, const RunContext& context);

    template <class Matrix>
    Matrix applied(Matrix points) const {
        using Real = typename Matrix::Scalar;
        for (const Theme& theme : themes) {
            const Eigen::VectorX<Real> signs =
                Eigen::VectorXd::Map(theme.signs.data(), std::ssize(theme.signs)).cast<Real>();
            const Matrix own = points(Eigen::all, theme.columns);
            const Eigen::VectorX<Real> levels = own * signs / static_cast<Real>(signs.size());
            points(Eigen::all, theme.columns) = static_cast<Real>(theme.mix) * own +
                                                static_cast<Real>(theme.level - theme.mix) * levels * signs.transpose();
        }
        return points;
    }
    Dataset appliedTo(Dataset data) const {
        data.points = applied(std::move(data.points));
        return data;
    }
};

}  // namespace tessera
