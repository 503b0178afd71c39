#pragma once

#include "core/predict/tree.h"
#include "core/prepare/encoder.h"
#include "core/query/query.h"

// `coordinates` stand for each input's own; a category has one, which is the place of its level.
namespace tessera {

/// The condition that a coordinate reaches the threshold.
std::string reachesInSql(int column, double threshold, const Encoder& encoder, const std::vector<Names>& coordinates);

/// Gives the entry of `leaves` for the row's leaf.
std::string treeInSql(const Tree& tree, const Names& leaves, const Encoder& encoder,
                      const std::vector<Names>& coordinates);

/// What stands for the estimate of each part of the goal.
Names estimatesInSql(const Predictor& predictor, const Encoder& encoder, const std::vector<Names>& coordinates,
                     Query& query);

}  // namespace tessera
