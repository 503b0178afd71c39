#pragma once

#include "core/base/notice.h"
#include "core/ensemble/consensus.h"
#include "core/ensemble/sweep.h"
#include "core/evaluate/quality.h"

namespace tessera {

/// Beyond these, further principal axes cost repeated clustering much time and tell it little.
inline constexpr int kSearchedColumns = 40;

/// One way of dividing a stage's sample.
struct Solution {
    /// A baseline is compared, but has no say in the consensus.
    enum class Kind : std::uint8_t { Base, Baseline, Consensus };

    std::string method;
    std::string name;
    Kind kind = Kind::Base;
    Labels labels;
    /// A base clustering's say in the consensus.
    double weight = 1;
    int k = 0;
    int askedK = 0;
    std::vector<Index> sizes;
    Quality quality;
    Agreement agreement{kMissing, kMissing};
    bool onFront = false;
    bool knee = false;
    bool bestForK = false;
    std::string note;
};

/// The evidence on one number of segments.
struct CountScore {
    int k = 0;
    double score = 0;
};

/// What a strategy found, and which solution it recommends.
struct Finding {
    std::vector<Solution> solutions;
    int chosen = 0;
    /// Negative for none.
    int runnerUp = -1;
    std::string reason;
    /// The recommendation is a set of round groups, which centroids express best.
    bool compact = false;
    /// Fewer than the sample's, where the costly methods saw only some of its rows.
    Index fittedRows = 0;
    // Each of these may be empty.
    std::vector<double> bic;
    Sweep sweep;
    std::vector<CountScore> counts;
    /// What the counts' scores measure.
    std::string countMeasure;
    Notices notices;
};

struct FindRequest {
    Settings settings;
    /// 0 lets the strategy choose.
    int k = 0;
    Seed seed = 0;
    /// Follows the long-tail paper to the letter.
    bool asPrinted = false;
    /// Columns of the file that join the pool.
    std::vector<Member> given;
    std::function<void(const std::vector<FrontPoint>&)> onFront;
};

/// A way from points to solutions.
struct Strategy {
    std::string key;
    std::string label;
    std::string help;
    Params params;
    Finding (*find)(const Dataset& data, const FindRequest& request, const RunContext& context);
};

const std::vector<Strategy>& strategies();
const Strategy& strategy(std::string_view key);

/// The pool of a finding's base clusterings.
Pool poolOf(const Finding& finding, const RunContext& context);

}  // namespace tessera
