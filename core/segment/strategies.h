#pragma once

#include "core/segment/finding.h"

// The strategies, and the steps that they share.
namespace tessera {

inline const Param kMinShare{.key = "min_share",
                             .label = "Smallest segment",
                             .help = "No segment may hold less than this share of the customers: 0.01 is 1%.",
                             .kind = ParamKind::Real,
                             .fallback = "0.01",
                             .max = 0.5,
                             .tuned = true};
inline const Param kMembersOff{
    .key = "pool.off",
    .label = "Base clusterings that are switched off",
    .help = "Their places, from 1, within a segment or within \"all\". The rest are combined again, and not refitted.",
    .kind = ParamKind::Map};
/// As many segments as a marketer can run campaigns for, and enough to tell more than low, middle and high.
inline constexpr CountRange kWorkableCounts{4, 7};
/// Where there is no true number of segments, chance would decide among those that are about as good. Merit times this
/// favours five, so that only a clearly better number draws the choice away.
double preferenceFor(int k);
/// As much of the range as the rows allow, if each segment holds that share of them; never none.
std::vector<int> countsWithin(CountRange range, const Points& points, double minShare = 0);

const Param& poolMethodsParam();
const Param& consensusMethodsParam();

Strategy autoStrategy();
Strategy ensembleStrategy();
Strategy stackingStrategy();
Strategy somStrategy();

/// Combines the members, and recommends the fewest segments that agree with them nearly as well as any.
Finding combineByAgreement(const Dataset& data, std::vector<Member> members, Notices notices, const Names& usual,
                           const FindRequest& request, const RunContext& context);
/// Sets the finding's scores by number of segments, and its runner-up.
void scoreCountsByAgreement(Finding& finding, int maxK);

/// The user's choice of base methods, or else these.
Names baseMethods(const Settings& settings, const Names& usual);

/// Without its labels, which are the signatures'.
Solution solutionFrom(const std::string& method, const Consensus& answer);

void addMembers(Finding& finding, const std::vector<Member>& members, Solution::Kind kind);

/// Runs the user's choice of consensus methods, or else the `usual`, on the finding's base clusterings.
void addConsensus(Finding& finding, const Pool& pool, Names usual, int minK, int maxK, double minShare,
                  const FindRequest& request, const RunContext& context);

/// Plain k-means, unless the finding has it already for this k.
void addPlainKMeans(Finding& finding, const Points& points, int k, Seed seed, const RunContext& context);

/// The consensus with the highest agreement among those with k clusters, or with any number if k is 0; negative if
/// none.
int bestConsensus(const Finding& finding, int k);

double smallestShare(const Labels& labels);
double largestShare(const Labels& labels);

}  // namespace tessera
