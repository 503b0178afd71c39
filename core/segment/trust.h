#pragma once

#include "core/segment/finding.h"

namespace tessera {

enum class Verdict : std::uint8_t { Natural, Overlapping, Reproducible, Arbitrary };

std::string verdictKey(Verdict verdict);
std::string verdictWord(Verdict verdict);
/// In plain words.
std::string verdictText(Verdict verdict);
/// The same of one segment.
std::string segmentVerdictText(Verdict verdict);
std::string stabilityWord(double jaccard);

struct Trust {
    Verdict verdict = Verdict::Arbitrary;
    /// Each segment's mean Jaccard index with its best match, when random halves of the rows are clustered afresh.
    std::vector<double> stability;
    /// What did so: a small ensemble for the consensus of one, and otherwise the clusterer that comes closest.
    std::string method;
    /// One segment can be a real group while the others are slices. Empty in older projects.
    std::vector<Verdict> bySegment;
};

/// `solution` is one of the finding's, and `segments` the scoring model's version of it.
Trust assessTrust(const Dataset& data, const Labels& segments, const Solution& solution, const Finding& finding,
                  const Settings& settings, Seed seed, const RunContext& context);

}  // namespace tessera
