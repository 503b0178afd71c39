#pragma once

#include "core/report/document.h"
#include "core/study/study.h"

// One of a breakdown's outcomes, by segment. Rows and points carry the segment's place in the breakdown as their id.
namespace tessera {

struct OutcomeView {
    const Study& study;
    const Breakdown& breakdown;
    /// The outcome's place.
    int outcome = 0;

    /// Such as "31% of customers account for 68% of churn".
    Paragraph finding() const;
    /// Rate, lift and money at stake, from the highest rate down.
    Grid grid() const;
    Figure bars() const;
    /// How the outcome adds up, from the highest segment down; nothing where it can be negative.
    std::optional<Figure> gains() const;
    /// What drives it within each segment; `only` is a segment's place, or negative for all.
    Grid drivers(int only = -1) const;
};

}  // namespace tessera
