#pragma once

#include "core/segment/finding.h"

namespace tessera {

enum class Verdict : std::uint8_t { Natural, Reproducible, Arbitrary };

std::string verdictKey(Verdict verdict);
std::string verdictWord(Verdict verdict);
/// In plain words.
std::string verdictText(Verdict verdict);
std::string stabilityWord(double jaccard);

struct Trust {
    Verdict verdict = Verdict::Arbitrary;
    /// Each segment's mean Jaccard index with its best match, when random halves of the rows are clustered afresh.
    std::vector<double> stability;
    /// The clusterer that did so: the one that comes closest to the segments.
    std::string method;
};

Trust assessTrust(const Dataset& data, const Labels& segments, const Finding& finding, Seed seed, const RunContext& context);

}  // namespace tessera
