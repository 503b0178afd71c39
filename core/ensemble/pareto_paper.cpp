#include "core/base/labels.h"
#include "core/ensemble/climber.h"
#include "core/ensemble/evolution.h"
#include "core/ensemble/pareto.h"
#include "core/ensemble/sweep.h"
#include "core/evaluate/agreement.h"

namespace tessera {
namespace {

/// Each cluster takes the label of the reference's cluster that holds most of it.
Labels transformed(const Labels& labels, const Labels& reference, Weights weights) {
    const Eigen::MatrixXd shared = contingency(labels, reference, weights);
    Labels names(shared.rows());
    for (int cluster = 0; cluster < shared.rows(); ++cluster) shared.row(cluster).maxCoeff(&names[cluster]);
    return renumbered(labels, names);
}

}  // namespace

Answers paperSearch(const Pool& pool, const ConsensusRequest& request, const RunContext& context) {
    const Signatures& all = pool.signatures();
    const Coarse& coarse = pool.coarse(context);
    const Signatures& genes = coarse.groups;
    const ConsensusRequest::Bounds bounds = request.bounds(all);
    Archive archive(genes, bounds.minK, bounds.maxK, context);

    // The paper has no constraints, so its starts are brought within ours first.
    Random random(request.seed);
    const auto repaired = [&](Labels labels) {
        Climber climber(genes, std::move(labels), bounds.minSize);
        climber.dissolveSmallClusters();
        while (climber.k() > bounds.maxK) climber.mergeBestPair();
        while (climber.k() < bounds.minK && climber.split(random)) context.checkStop();
        return Candidate{climber.labels(), climber.k(), climber.agreement()};
    };
    const auto mutated = [&, rate = request.settings.real(kPaperMutation)](Labels labels,
                                                                           Random& dice) -> std::optional<Candidate> {
        const int k = clusterCount(labels);
        for (auto& label : labels) {
            if (dice.chance(rate)) label = dice.below(k);
        }
        const Climber scored(genes, std::move(labels), bounds.minSize);
        if (!scored.meetsMinSize() || scored.k() < bounds.minK || scored.k() > bounds.maxK) return std::nullopt;
        return Candidate{scored.labels(), scored.k(), scored.agreement()};
    };

    const Sweep sweep = thresholdSweep(pool, context);
    std::vector<Candidate> population;
    for (int member = 0; member < genes.memberCount(); ++member) {
        const Labels labels = genes.labelsOf(member);
        if (clusterCount(labels) == 0) continue;
        population.push_back(repaired(labels));
        if (genes.partitions()[member].k > sweep.k) {
            population.push_back(repaired(transformed(labels, genes.labelsOf(sweep.reference), genes.weights())));
        }
    }
    for (std::size_t parent = 0; countOf(population) < 2 * genes.memberCount(); ++parent) {
        population.push_back(mutated(population[parent].labels, random).value_or(population[parent]));
    }
    const int generations = request.settings.integer(kPaperGenerations);
    const auto keep = [&](const std::vector<Candidate>& children, int generation) {
        context.report(phrase("Breeding solutions"), toReal(generation) / generations);
        for (const Candidate& child : children) archive.offer(child);
        archive.show(request);
    };
    keep(population, 0);
    evolve(population, archive.floor(),
           {generations, request.settings.real(kPaperCrossover), genes.weights(), mutated, keep}, request.seed,
           context);
    if (coarse.note.empty()) return archive.answers({});

    Archive exact(all, bounds.minK, bounds.maxK, context);
    for (const Consensus& answer : archive.answers({})) {
        context.checkStop();
        const Labels labels = compacted(gather(answer.labels, coarse.groupOf));
        exact.offer({labels, answer.k, all.agreementOf(labels)});
    }
    // Merging patterns can cost a member's own answer some agreement, so the members stand again as they are.
    for (int member = 0; member < all.memberCount(); ++member) {
        context.checkStop();
        const Climber given(all, all.labelsOf(member), bounds.minSize);
        if (given.meetsMinSize()) exact.offer({given.labels(), given.k(), given.agreement()});
    }
    return exact.answers(coarse.note);
}

}  // namespace tessera
