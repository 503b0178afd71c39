#pragma once

#include "core/base/context.h"
#include "core/base/estimate.h"
#include "core/explain/conditions.h"
#include "core/schema/outcomes.h"

namespace tessera {

/// A condition that sets a segment's members apart in an outcome. It is found on half of them, and its figures are
/// from the other half.
struct OutcomeDriver {
    std::string condition;
    /// Of the segment, for which it holds.
    double share = 0;
    /// The outcome where it holds, which is the higher, and where it does not.
    Estimate with;
    Estimate without;
};

/// One outcome by segment.
struct OutcomeProfile {
    struct Figures {
        /// The rate or the mean amount; missing where it would rest on too few customers.
        Estimate mean;
        /// For a rate, the value of the members to whom it happens; for an amount, the members' total.
        Estimate stake;
        /// The strongest first.
        std::vector<OutcomeDriver> drivers;
    };

    Outcome outcome;
    bool isGoal = false;
    Estimate base;
    std::vector<Figures> segments;

    double lift(int segment) const { return base.value > 0 ? segments[segment].mean.value / base.value : kMissing; }
    /// 1 or -1 where the segment lies above or below the base by more than chance and by enough to matter; else 0.
    int side(int segment) const;
};

/// Customers in segments, for measuring an outcome.
struct Measured {
    /// Each customer's segment by a model that did not see their outcome; kNoLabel for those in none.
    const Labels& segments;
    /// The segments' real sizes.
    std::vector<Index> sizes;
    // As in Customers.
    const std::vector<double>& values;
    const Labels& people;
};

OutcomeProfile profileOutcome(const Outcome& outcome, const std::vector<double>& results, const Measured& measured);
/// `columns` are binned on the rows that `results` and `segments` are for, which are in random order.
void addDrivers(OutcomeProfile& profile, const std::vector<BinnedColumn>& columns, const NameMap& labels,
                const std::vector<double>& results, const Labels& segments);

/// A rate as a percentage, and an amount as a number.
std::string speltAs(const Outcome& outcome, double value);

}  // namespace tessera
