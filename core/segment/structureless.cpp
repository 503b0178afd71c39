#include "core/segment/structureless.h"

#include "core/base/labels.h"
#include "core/base/statistics.h"
#include "core/numeric/dense.h"
#include "core/segment/gaps.h"

namespace tessera {

Dataset structureless(const Dataset& data, Seed seed) {
    Random random(seed);
    const Eigenpairs axes = symmetricEigenpairs(covarianceOf(data.points));
    Points noise(data.points.rows(), data.points.cols());
    for (float& value : noise.reshaped()) value = static_cast<float>(random.normal());
    Dataset null{noise * (axes.vectors * axes.values.cwiseMax(0).cwiseSqrt().asDiagonal()).transpose().cast<float>(),
                 data.features};
    for (const FeatureBlock& feature : data.features) {
        const Eigen::VectorXf values = data.points.col(feature.firstColumn);
        auto column = null.points.col(feature.firstColumn);
        if (!isContinuous(data, feature)) {
            const Rows donors = gather(ascending(values), inverted(ascending(column)));
            null.points.middleCols(feature.firstColumn, feature.columns) =
                pickRows(data.points.middleCols(feature.firstColumn, feature.columns), donors);
            continue;
        }
        const Moments moments = momentsOf(std::vector<double>(values.begin(), values.end()));
        // A log-normal curve with this skewness.
        const double root = 2 * std::sinh(std::asinh(moments.skewness / 2) / 3);
        const double shape = std::copysign(std::sqrt(std::log1p(root * root)) + 1e-2, root);
        const auto standard = column.array().cast<double>() / moments.deviation;
        column = (((standard * shape - shape * shape / 2).exp() - 1) /
                  std::copysign(std::sqrt(std::expm1(shape * shape)), shape) * moments.deviation)
                     .cast<float>();
    }
    return null;
}

}  // namespace tessera
