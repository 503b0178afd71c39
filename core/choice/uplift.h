#pragma once

#include "core/base/estimate.h"
#include "core/choice/ranking.h"
#include "core/choice/searches.h"

namespace tessera {

struct Study;

inline const Param kUpliftTop{.key = "uplift.top",
                              .label = "Flights returned",
                              .help = "How many flights the search engine shows.",
                              .kind = ParamKind::Integer,
                              .fallback = "5",
                              .min = 1,
                              .max = kMostReturned};

Params upliftParams();
/// A recipe's, and those.
Params allParams();

/// One way of choosing the flights to return, judged on searches that had no part in fitting it.
struct UpliftRow {
    enum class Kind : std::uint8_t { PriceOnly, OneSegment, Random, Ceiling, Base, Consensus };

    Kind kind = Kind::Base;
    std::string method;
    std::string name;
    int k = 1;
    /// The relative gain in booking probability over price alone, with its 95% bootstrap interval.
    Estimate uplift{0, 0, 0};
    /// The same, less that of one set of weights for all.
    Estimate gain{0, 0, 0};
    /// The gain stands after allowing for the number of segmentations tried, and real bookings bear it out.
    bool real = false;
    /// The share of real bookings among the flights returned.
    double covered = 0;
    std::vector<Index> sizes;
    /// For each segment, a weight for each criterion in its own units; the price's is 1.
    std::vector<std::vector<double>> weights;
    Names segmentNames;
    Names segmentRules;
};

/// A trait of the search with which tastes shift.
struct TasteShift {
    std::string column;
    /// Against the model without it, on a degree of freedom for each criterion.
    double likelihoodRatio = 0;
};

struct Uplift {
    Settings settings;
    Names criteria;
    Names dropped;
    /// One logit on all searches, in the criteria's own units.
    std::vector<double> coefficients;
    std::vector<double> standardErrors;
    double logLikelihood = 0;
    double logitSeconds = 0;
    /// Of the flights likeliest under that logit, on the searches that it was fitted to.
    double inSampleUplift = 0;
    int top = 0;
    int classes = 1;
    /// If there are any, they take the place of the classes in the model that judges the segments.
    std::vector<TasteShift> shifts;
    Names segmentedBy;
    Ledger ledger;
    std::vector<UpliftRow> rows;
    /// The consensus methods at other numbers of segments, to compare with. None of them is recommended.
    std::vector<UpliftRow> otherCounts;
    /// The row whose weights are worth using.
    int recommended = 0;
    std::string conclusion;
    Notices notices;
    /// The searches, in the segments that gain most. Not stored.
    std::shared_ptr<const Study> study;
};

Uplift measureUplift(const Table& table, const Settings& settings, const RunContext& context);

/// segmentation, segment, name, rule and a weight for each criterion; the recommended row comes first.
Table weightsTable(const Uplift& uplift);

}  // namespace tessera
