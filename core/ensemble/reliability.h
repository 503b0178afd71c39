#pragma once

#include "core/ensemble/pool.h"

// How far the rival methods trust members and base clusters, in the signatures' order.
namespace tessera {

/// Each member's normalised crowd agreement, squared (Huang, Lai and Wang 2015, with β = 2).
std::vector<double> memberInfluence(const Pool& pool, const RunContext& context);

/// Each base cluster's ensemble-driven cluster index (Huang, Wang and Lai 2018, with θ = 0.4), and 0 for the blank.
std::vector<double> clusterReliability(const Pool& pool, const RunContext& context);

/// The Jaccard index of each two base clusters.
Eigen::MatrixXd clusterJaccard(const Pool& pool, const RunContext& context);

/// SACT: how much two base clusters share their neighbours.
Eigen::MatrixXd sharedNeighbourLikeness(const Pool& pool, const RunContext& context);

/// DiCLENS's ECS: the mean number of members that put a row of one base cluster with a row of the other.
Eigen::MatrixXd clusterCoAssociation(const Pool& pool, const RunContext& context);

/// Each member's mean ARI with the others, and no less than 0.
Eigen::VectorXd memberQuality(const Pool& pool, const RunContext& context);

/// Each member's vote in the flight-search paper's weighted co-association.
std::vector<double> memberVotes(const Pool& pool, const RunContext& context);

}  // namespace tessera
