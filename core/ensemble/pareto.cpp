#include "core/ensemble/pareto.h"

#include "core/base/labels.h"
#include "core/base/parallel.h"
#include "core/ensemble/climber.h"
#include "core/ensemble/evolution.h"
#include "core/ensemble/rivals.h"

namespace tessera {
namespace {

using Candidates = std::vector<Candidate>;

class MemeticSearch {
public:
    MemeticSearch(const Signatures& signatures, const ConsensusRequest& request, const RunContext& context)
        : signatures_(signatures),
          request_(request),
          context_(context),
          minK_(request.bounds(signatures).minK),
          maxK_(request.bounds(signatures).maxK),
          minSize_(request.bounds(signatures).minSize),
          archive(signatures, minK_, maxK_, context) {
        // The work allowed is counted in steps, not seconds, so that the answer is the same on every machine.
        const double sweepSteps = toReal(signatures.count()) * signatures.memberCount() * (toReal(maxK_) / 4 + 1);
        climbs_ = toInt(request.settings.real(kParetoEffort) *
                        std::clamp(1e8 / sweepSteps, 24.0, 60.0 * (maxK_ - minK_ + 3)));
    }

    /// Every start counts as it is; the most promising of each k also climb.
    void start(const std::vector<Labels>& starts) {
        const Candidates given = parallelMap(std::ssize(starts), context_, [&](Index i) {
            Climber climber(signatures_, starts[i], minSize_);
            climber.dissolveSmallClusters();
            return snapshot(climber);
        });
        std::map<int, int> seen;
        Rows turn(given.size());
        for (const auto i : orderBy(std::ssize(given), [&](int j) { return -given[j].agreement.mean; })) {
            archive.offer(given[i]);
            turn[i] = seen[std::clamp(given[i].k, minK_ - 1, maxK_ + 1)]++;
        }
        const Rows order =
            orderBy(std::ssize(given), [&](int i) { return std::pair(turn[i], -given[i].agreement.mean); });
        explore(std::min(countOf(given), std::max(6, climbs_ / 4)), [&](Index i, Random& random, Candidates& found) {
            Climber climber(signatures_, given[order[i]].labels, minSize_);
            while (climber.k() > maxK_) climber.mergeBestPair();
            while (climber.k() < minK_ && climber.split(random)) climber.sweep(context_);
            climb(climber, found);
        });
    }

    /// Each k's best is tried one cluster up and one down, in two passes that fill every k.
    void ladder() {
        explore(2, [&](Index upward, Random& random, Candidates& found) {
            if (archive.bestByK().empty()) return;
            std::optional<Climber> climber;
            for (int step = 0; step < maxK_ - minK_; ++step) {
                const int k = upward == 1 ? minK_ + step : maxK_ - step;
                if (bestMean(k) > (climber && climber->k() == k ? climber->score() : -kInfinity))
                    climber.emplace(signatures_, archive.bestByK().at(k).labels, minSize_);
                if (!climber || climber->k() != k) continue;
                if (upward == 0) {
                    climber->mergeBestPair();
                } else if (!climber->splitOffOne() && !climber->split(random)) {
                    continue;
                }
                climb(*climber, found);
            }
        });
    }

    /// Splits, merges and re-seats clusters of the best solutions at random.
    void shake() {
        constexpr int kBatch = 8;
        for (int done = 0; done < climbs_ / 2 && !archive.bestByK().empty(); done += kBatch) {
            context_.report(phrase("Searching for the best consensus"), 2.0 * done / climbs_);
            const auto ranked = rankedBests();
            explore(kBatch, [&](Index i, Random& random, Candidates& found) {
                Climber climber(
                    signatures_,
                    ranked[random.below(i % 2 == 0 ? std::min(2, countOf(ranked)) : countOf(ranked))]->labels,
                    minSize_);
                const bool splitFirst = random.chance(0.5);
                for (const bool splitting : {splitFirst, !splitFirst}) {
                    if (splitting) {
                        climber.split(random);
                    } else if (climber.k() > 1 && random.chance(0.5)) {
                        climber.mergeBestPair();
                    } else if (climber.k() > 1) {
                        climber.dissolve(random.below(climber.k()));
                    }
                    climb(climber, found);
                }
            });
        }
    }

    /// From the best solutions, gives ever more weight to evenness.
    void traceFront() {
        const auto ranked = rankedBests();
        explore(std::min(countOf(ranked), std::max(2, climbs_ / 24)), [&](Index i, Random&, Candidates& found) {
            Climber climber(signatures_, ranked[i]->labels, minSize_);
            for (int step = 0; step < 24 && climber.agreement().mean >= archive.floor(); ++step) {
                climber.setCaution(0.05 * std::pow(1.25, step));
                for (int sweep = 0; sweep < 2 && climber.sweep(context_) > 1e-6; ++sweep) note(climber, found);
            }
        });
    }

    void breed() {
        Candidates population;
        const Index step = std::ssize(archive.front()) / 8 + 1;
        for (Index i = 0; i < std::ssize(archive.front()); i += step) population.push_back(archive.front()[i]);
        const auto ranked = rankedBests();
        for (int i = 0; i < std::min(4, countOf(ranked)); ++i) population.push_back(*ranked[i]);
        const auto develop = [&](Labels child, Random& random) -> std::optional<Candidate> {
            Climber climber(signatures_, std::move(child), minSize_);
            climber.dissolveSmallClusters();
            climber.setCaution(3 * std::pow(random.uniform(), 2));
            for (int sweep = 0; sweep < 3; ++sweep) climber.sweep(context_);
            return snapshot(climber);
        };
        const auto keep = [&](const Candidates& children, int) { offerAll(children); };
        evolve(population, archive.floor(),
               {std::clamp(climbs_ / 60, 1, 20), 0.9, signatures_.weights(), develop, keep}, request_.seed, context_);
    }

    /// Takes over what a search on a sample found.
    void adopt(const MemeticSearch& sampled, const std::vector<Labels>& starts) {
        const Answers answers = sampled.archive.answers({});
        for (Index first = 0; first < std::ssize(answers) + std::ssize(starts); first += 8) {
            context_.report(phrase("Placing every row"), toReal(first) / toReal(answers.size() + starts.size()));
            explore(std::min<Index>(8, std::ssize(answers) + std::ssize(starts) - first),
                    [&](Index i, Random&, Candidates& found) {
                        const auto at = static_cast<std::size_t>(first + i);
                        const bool own = at < answers.size();
                        Climber climber(
                            signatures_,
                            own ? Climber(sampled.signatures_, answers[at].labels, 0).extendTo(signatures_, context_)
                                : starts[at - answers.size()],
                            minSize_);
                        climber.dissolveSmallClusters();
                        while (own && climber.k() < answers[at].k && climber.splitOffOne()) continue;
                        for (int sweep = 0; own && answers[at].bestForK && sweep < 2; ++sweep) climber.sweep(context_);
                        note(climber, found);
                    });
        }
    }

    void run(const std::vector<Labels>& starts) {
        context_.report(phrase("Searching for the best consensus"));
        start(starts);
        ladder();
        shake();
        traceFront();
        breed();
        polish();
        ladder();
    }

private:
    static Candidate snapshot(const Climber& climber) {
        return {compacted(climber.labels()), climber.k(), climber.agreement()};
    }

    /// A best solution that was met on the way along the front has not yet climbed on agreement alone.
    void polish() {
        const auto ranked = rankedBests();
        explore(std::ssize(ranked), [&](Index i, Random&, Candidates& found) {
            Climber climber(signatures_, ranked[i]->labels, minSize_);
            climb(climber, found);
        });
    }

    double bestMean(int k) const {
        return archive.bestByK().contains(k) ? archive.bestByK().at(k).agreement.mean : -kInfinity;
    }

    std::vector<const Candidate*> rankedBests() const {
        std::vector<const Candidate*> ranked;
        for (const auto& [k, best] : archive.bestByK()) ranked.push_back(&best);
        std::ranges::stable_sort(ranked, std::greater(), [](const Candidate* best) { return best->agreement.mean; });
        return ranked;
    }

    void note(const Climber& climber, Candidates& found) const {
        if (climber.meetsMinSize() && archive.wouldKeep(climber.k(), climber.agreement()))
            found.push_back(snapshot(climber));
    }

    void climb(Climber& climber, Candidates& found) const {
        climber.climb(context_, bestMean(std::clamp(climber.k(), minK_, maxK_)));
        note(climber, found);
    }

    void offerAll(const Candidates& candidates) {
        for (const Candidate& candidate : candidates) archive.offer(candidate);
        archive.show(request_);
    }

    /// The archive stands still while the tasks run, and takes their finds in order.
    void explore(Index tasks, const std::function<void(Index, Random&, Candidates&)>& task) {
        const Seed seed = deriveSeed(request_.seed, ++round_);
        const auto finds = parallelMap(tasks, context_, [&](Index i) {
            Random random(deriveSeed(seed, i));
            Candidates found;
            task(i, random, found);
            return found;
        });
        for (const Candidates& found : finds) offerAll(found);
    }

    const Signatures& signatures_;
    const ConsensusRequest& request_;
    const RunContext& context_;
    int minK_;
    int maxK_;
    double minSize_;
    int climbs_ = 0;
    int round_ = 0;

public:
    Archive archive;
};

std::vector<Labels> memberStarts(const Signatures& signatures) {
    std::vector<Labels> starts;
    starts.reserve(signatures.memberCount());
    for (int member = 0; member < signatures.memberCount(); ++member) starts.push_back(signatures.labelsOf(member));
    return starts;
}

/// The rivals that take a few passes over the signatures.
std::vector<Labels> rivalStarts(const Pool& pool, ConsensusRequest request, const RunContext& context) {
    std::vector<Labels> starts = std::move(request.starts);
    if (pool.signatures().clusterCount() > 1000) return starts;
    if (request.maxK == 0) std::tie(request.minK, request.maxK) = std::pair(2, pool.signatures().largestK());
    request.minK = std::max(request.minK, request.maxK - 15);
    for (const MethodAnswers& rival : combineAll(pool, {"voting", "mcla", "lwgp"}, request, context.quiet())) {
        for (const Consensus& answer : rival.answers) starts.push_back(answer.labels);
    }
    return starts;
}

}  // namespace

Answers paretoSearch(const Pool& pool, const ConsensusRequest& request, const RunContext& context) {
    constexpr int kSearchedSignatures = 40'000;
    const Signatures& signatures = pool.signatures();
    MemeticSearch search(signatures, request, context);
    if (signatures.count() <= kSearchedSignatures) {
        std::vector<Labels> starts = rivalStarts(pool, request, context);
        std::ranges::move(memberStarts(signatures), std::back_inserter(starts));
        search.run(starts);
        return search.archive.answers({});
    }
    const Signatures sample = signatures.sample(kSearchedSignatures / 2, request.seed);
    MemeticSearch sampled(sample, request, context);
    sampled.run(memberStarts(sample));
    search.adopt(sampled, request.starts);
    return search.archive.answers(
        phrase("Searched on a sample of {} of the {} label patterns, then finished and scored on all.",
               grouped(sample.count()), grouped(signatures.count())));
}

}  // namespace tessera
