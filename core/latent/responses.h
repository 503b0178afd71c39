#pragma once

#include "core/latent/mixture.h"

namespace tessera {

/// No input has more answers than this.
inline constexpr int kMostAnswers = 16;

/// An input as the latent classes see it.
struct Item {
    Banding banding;
    int answers = 0;
    /// For ordered answers, their values, standardised. Empty for a category.
    Eigen::VectorXf scores;
    /// Its place among the cells of all items. The blank's cell comes first, and then each answer's.
    int firstCell = 0;

    bool isOrdered() const { return scores.size() > 0; }
};

/// Rows as answers to items. Rows with the same answers are one pattern.
struct Responses {
    std::vector<Item> items;
    /// A column for each pattern, with its cell in each item.
    Eigen::MatrixXi cells;
    std::vector<float> weights;
    Labels patternOfRow;
    /// The items that each pattern left blank, one pattern after another, and where each one's end.
    Rows blankItems;
    Rows blankEnds;

    /// Inputs that do not vary are left out. In the classical model only amounts are ordered.
    static Responses of(const Dataset& data, bool classical);
    /// The same items, answered by other rows.
    Responses answeredBy(const Dataset& data) const;

    Index rows() const { return std::ssize(patternOfRow); }
    int cellCount() const { return items.empty() ? 0 : items.back().firstCell + items.back().answers + 1; }
};

}  // namespace tessera
