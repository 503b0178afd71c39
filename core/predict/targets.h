#pragma once

#include "core/numeric/points.h"

namespace tessera {

/// The goal of the sampled customers, who are dealt into folds so that each can be judged by a model of the others.
struct Targets {
    static constexpr int kFolds = 5;

    /// A column for each part of the goal; 0 where it is not known. An amount is capped and standardised.
    Points values;
    bool areRates = true;
    /// The first part in its own units, and missing where it is not known.
    std::vector<double> lead;
    Labels folds;
    /// The rows whose goal is known.
    Rows known;

    /// The rows are in random order. `people` numbers them where several are one customer, and may be empty.
    static Targets of(const std::vector<std::vector<double>>& parts, bool areRates, const Labels& people);

    /// The known rows that a model for this fold may learn from; all of them for kFolds.
    Rows outside(int fold) const;
    Eigen::RowVectorXf meanOver(const Rows& rows) const;
};

}  // namespace tessera
