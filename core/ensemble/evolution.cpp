#include "core/ensemble/evolution.h"

#include "core/base/labels.h"
#include "core/base/parallel.h"
#include "core/ensemble/stacking.h"

namespace tessera {
namespace {

/// Best first: by front, and within one by how much room a candidate has around it.
Rows crowdedOrder(const std::vector<Candidate>& candidates, double floor) {
    const auto at = [&](int i) -> const Agreement& { return candidates[i].agreement; };
    // In this order nothing dominates what comes before it, so each joins the first front whose last does not beat it.
    const Rows byMean = orderBy(std::ssize(candidates), [&](int i) { return std::pair(-at(i).mean, at(i).deviation); });
    std::vector<Rows> fronts;
    for (const auto i : byMean) {
        const auto open = std::ranges::find_if(
            fronts, [&](const Rows& front) { return at(i).mean >= floor && !dominates(at(front.back()), at(i)); });
        (open == fronts.end() ? fronts.emplace_back() : *open).push_back(i);
    }
    Rows order;
    for (const Rows& front : fronts) {
        const auto crowding = [&](int place) {
            if (place == 0 || place + 1 == countOf(front)) return -kInfinity;
            return -roomBetween(at(front[place - 1]), at(front[place + 1]), at(front.front()), at(front.back()));
        };
        std::ranges::copy(gather(front, orderBy(std::ssize(front), crowding)), std::back_inserter(order));
    }
    return order;
}

}  // namespace

std::pair<Labels, Labels> crossOver(const Labels& first, const Labels& second, Weights weights, Random& random) {
    Labels one = first;
    Labels other = relabelled(second, first, weights);
    const Index cut = random.below(std::ssize(one));
    std::swap_ranges(one.begin() + cut, one.end(), other.begin() + cut);
    return {compacted(std::move(one)), compacted(std::move(other))};
}

void evolve(std::vector<Candidate> population, double floor, const Evolution& evolution, Seed seed,
            const RunContext& context) {
    const Index size = std::ssize(population);
    for (int generation = 0; generation < evolution.generations && size > 0; ++generation) {
        Rows survivors = crowdedOrder(population, floor);
        survivors.resize(size);
        population = gather(population, survivors);
        const auto broods = parallelMap((size + 1) / 2, context, [&](Index couple) {
            Random random(deriveSeed(deriveSeed(seed, generation), couple));
            // The population is in order of merit, so the lower of two places wins the tournament.
            const auto parent = [&]() -> const Labels& {
                return population[std::min({random.below(size), random.below(size)})].labels;
            };
            const Labels& first = parent();
            const Labels& second = parent();
            auto [one, other] = random.chance(evolution.crossover) ? crossOver(first, second, evolution.weights, random)
                                                                   : std::pair(first, second);
            return std::array{evolution.develop(std::move(one), random), evolution.develop(std::move(other), random)};
        });
        std::vector<Candidate> children;
        for (const auto& brood : broods) {
            for (const auto& child : brood) {
                if (child) children.push_back(*child);
            }
        }
        evolution.onGeneration(children, generation);
        std::ranges::move(children, std::back_inserter(population));
    }
}

}  // namespace tessera
