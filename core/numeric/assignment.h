#pragma once

#include "core/numeric/points.h"

namespace tessera {

/// The Hungarian method: each row's column in the one-to-one matching of greatest total gain, or kNoLabel for the rows
/// left over when there are more rows than columns.
Labels bestMatching(const Eigen::MatrixXd& gain);

}  // namespace tessera
