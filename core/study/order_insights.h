#pragma once

#include <Eigen/Core>

#include "core/base/estimate.h"
#include "core/prepare/preparation.h"

// What order lines say of the undivided segments, beyond their profile. Lists by segment are in the breakdown's order.
namespace tessera {

struct Customers;
struct Study;

/// What each segment buys, or where, by one column of the lines.
struct Assortment {
    struct Entry {
        std::string level;
        /// Shares of the segment's net spend, and of its customers.
        double spend = 0;
        double buyers = 0;
        /// Each over the same share of all customers.
        double spendIndex = 0;
        double buyerIndex = 0;
    };
    struct Ranking {
        /// By spend.
        std::vector<Entry> top;
        /// Those that the segment buys most out of proportion, by more than chance.
        std::vector<Entry> marked;
    };

    std::string column;
    std::vector<Ranking> segments;
};

/// The scoring model, replayed on the orders up to earlier days.
struct Timeline {
    struct Moment {
        double day = 0;
        /// For each of the timeline's rows; kNoLabel before a first purchase.
        Labels segments;
        /// By segment, since the moment before.
        std::vector<double> spend;
    };
    /// Those who first bought in one step of time.
    struct Cohort {
        double firstDay = 0;
        Index customers = 0;
        /// The share of them who bought in each later step.
        std::vector<double> buying;
    };
    /// A segment's members of an earlier day: what each spent in as many days before it, and since.
    struct Growth {
        Index customers = 0;
        double before = kMissing;
        double after = kMissing;
        Estimate change;
    };

    /// The customers that it follows; a sample where the lines are very many.
    Rows rows;
    /// The last is the as-of date. None where the orders cover under two months.
    std::vector<Moment> moments;
    int monthsPerStep = 1;
    std::vector<Cohort> cohorts;
    double growthDays = 0;
    std::vector<Growth> growth;
};

/// Fifths of recency in rows and of orders in columns, from the worst on.
struct RfmGrid {
    Eigen::MatrixXd customers;
    Eigen::MatrixXd spend;
};

struct OrderInsights {
    std::vector<Assortment> assortments;
    Timeline timeline;
    RfmGrid rfmGrid;
    /// How many are about to lapse, and their net spend so far.
    std::vector<double> late;
    std::vector<double> lateSpend;
};

/// The repeat buyers who are late by their own rhythm, but not yet long gone.
Rows aboutToLapse(const Customers& customers);

/// For a study whose customers still have their lines, and are placed.
OrderInsights insightsOf(const Study& study, const RunContext& context);
Assortment assortmentOf(const Study& study, const std::string& column);
Timeline timelineOf(const Study& study, const RunContext& context);

}  // namespace tessera
