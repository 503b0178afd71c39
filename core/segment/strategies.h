#pragma once

#include "core/segment/finding.h"

// The strategies, and the steps that they share.
namespace tessera {

inline const Param kMinShare{.key = "min_share",
                             .label = "Smallest segment",
                             .help = "No segment may hold less than this share of the customers: 0.01 is 1%.",
                             .kind = ParamKind::Real,
                             .fallback = "0.01",
                             .max = 0.5};
const Param& poolMethodsParam();
const Param& consensusMethodsParam();

Strategy autoStrategy();
Strategy ensembleStrategy();
Strategy stackingStrategy();
Strategy somStrategy();

/// The user's settings stand; these replace only the defaults.
Settings withDefaults(Settings settings, std::initializer_list<std::pair<const Param*, ParamValue>> defaults);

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
