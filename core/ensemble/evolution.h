#pragma once

#include "core/ensemble/archive.h"

namespace tessera {

/// The bipartite crossover: the second parent's clusters take the labels of their best matches in the first, and then
/// the tails are swapped. Equal partitions give themselves back, whatever their labels.
std::pair<Labels, Labels> crossOver(const Labels& first, const Labels& second, Weights weights, Random& random);

struct Evolution {
    int generations = 100;
    double crossover = 0.9;
    Weights weights;
    /// Mutates or improves a child, and scores it; nothing for one that breaks a constraint. Called from any thread.
    std::function<std::optional<Candidate>(Labels child, Random& random)> develop;
    /// Sees each generation's children.
    std::function<void(const std::vector<Candidate>& children, int generation)> onGeneration;
};

/// NSGA-II (Deb et al. 2002) for the highest mean agreement and the lowest deviation. Candidates below `floor` rank
/// last.
void evolve(std::vector<Candidate> population, double floor, const Evolution& evolution, Seed seed,
            const RunContext& context);

}  // namespace tessera
