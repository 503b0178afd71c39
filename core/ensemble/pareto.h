#pragma once

#include "core/ensemble/consensus.h"

namespace tessera {

inline const Param kParetoEffort{.key = "pareto.effort",
                                 .label = "Search effort",
                                 .help = "Multiplies the number of variations that the Pareto search tries.",
                                 .kind = ParamKind::Real,
                                 .fallback = "1",
                                 .min = 0.1,
                                 .max = 100,
                                 .expert = true,
                                 .tuned = true};
inline const Param kPaperGenerations{.key = "pareto.generations",
                                     .label = "Paper's search: generations",
                                     .help = "How many rounds of breeding the genetic search makes.",
                                     .kind = ParamKind::Integer,
                                     .fallback = "100",
                                     .min = 1,
                                     .max = 100000,
                                     .expert = true};
inline const Param kPaperCrossover{.key = "pareto.crossover",
                                   .label = "Paper's search: crossover rate",
                                   .help = "How often two solutions are mixed rather than copied.",
                                   .kind = ParamKind::Real,
                                   .fallback = "0.9",
                                   .max = 1,
                                   .expert = true};
inline const Param kPaperMutation{.key = "pareto.mutation",
                                  .label = "Paper's search: mutation rate",
                                  .help = "The chance that a group of like rows moves to a random segment.",
                                  .kind = ParamKind::Real,
                                  .fallback = "0.01",
                                  .max = 1,
                                  .expert = true};

/// Local search on incremental ARI for each k, then along the front, then NSGA-II whose children climb.
Answers paretoSearch(const Pool& pool, const ConsensusRequest& request, const RunContext& context);

/// The flight-search paper's algorithm: the threshold sweep, label transformation and NSGA-II.
Answers paperSearch(const Pool& pool, const ConsensusRequest& request, const RunContext& context);

}  // namespace tessera
