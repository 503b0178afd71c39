#include "core/ensemble/consensus.h"

#include <atomic>

#include "core/base/labels.h"
#include "core/base/parallel.h"
#include "core/base/registry.h"
#include "core/ensemble/pareto.h"
#include "core/ensemble/rivals.h"

namespace tessera {
namespace {

Labels orderedByWeight(Labels labels, const std::vector<double>& weights) {
    labels = compacted(std::move(labels));
    std::vector<double> sizes(clusterCount(labels));
    for (std::size_t s = 0; s < labels.size(); ++s) sizes[labels[s]] += weights[s];
    return renumbered(std::move(labels), inverted(orderBy(std::ssize(sizes), [&](int c) { return -sizes[c]; })));
}

}  // namespace

const std::vector<ConsensusMethod>& consensusMethods() {
    static const std::vector<ConsensusMethod> kAll{
        {"pareto",
         "Pareto search",
         "Seeks the highest and the most even agreement with the pool.",
         {&kParetoEffort},
         paretoSearch},
        {"pareto-paper",
         "Pareto search (paper)",
         "The flight-search paper's genetic search, without local search.",
         {&kPaperGenerations, &kPaperCrossover, &kPaperMutation},
         paperSearch},
        {"voting", "Voting", "Matches the members' labels, and takes the majority.", {}, voting},
        {"cspa", "CSPA", "Cuts the graph of shared labels into equal parts.", {}, cspa},
        {"hgpa", "HGPA", "Makes equal parts that break as few base clusters as it can.", {}, hgpa},
        {"mcla", "MCLA", "Groups the base clusters, and gives each row its best group.", {}, mcla},
        {"weac-sl", "WEAC, single link", "Merges by the strongest weighted vote.", {}, weac<Linkage::Single>},
        {"weac-al", "WEAC, average link", "Merges by the average weighted vote.", {}, weac<Linkage::Average>},
        {"weac-cl", "WEAC, complete link", "Merges by the weakest weighted vote.", {}, weac<Linkage::Complete>},
        {"gp-mgla", "GP-MGLA", "Cuts a graph of rows and related base clusters.", {}, gpMgla},
        {"diclens", "DiCLENS", "Cuts a tree of base clusters, and picks its own number of segments.", {}, diclens},
        {"lwea", "LWEA", "Merges by votes that favour reliable base clusters.", {}, lwea},
        {"lwgp", "LWGP", "Cuts a graph that favours reliable base clusters.", {}, lwgp}};
    return kAll;
}

const ConsensusMethod& consensusMethod(std::string_view key) {
    return entryOf(consensusMethods(), key, phrase("consensus method"));
}

ConsensusRequest::Bounds ConsensusRequest::bounds(const Signatures& signatures) const {
    return {maxK > 0 ? minK : 2, std::min(maxK > 0 ? maxK : signatures.largestK(), signatures.count()),
            std::ceil(minShare * signatures.rows() - 1e-9)};
}

std::vector<int> ConsensusRequest::ks(const Signatures& signatures) const {
    if (maxK == 0) return {signatures.largestK()};
    std::vector<int> counts;
    for (int k = minK; k <= std::min(maxK, signatures.count()); ++k) counts.push_back(k);
    return counts;
}

Answers answerEachK(const Pool& pool, const ConsensusRequest& request, const std::string& note,
                    const RunContext& context, const std::function<Labels(int)>& labelsFor) {
    const auto ks = request.ks(pool.signatures());
    Answers answers =
        parallelMap(std::ssize(ks), context, [&](Index i) { return Consensus{labelsFor(ks[i]), note, ks[i]}; });
    std::erase_if(answers, [](const Consensus& answer) { return answer.labels.empty(); });
    return answers;
}

Answers ConsensusMethod::combine(const Pool& pool, const ConsensusRequest& request, const RunContext& context) const {
    const Signatures& signatures = pool.signatures();
    if (signatures.largestK() < 2) {
        throw InputError(phrase("Every clustering in the pool has a single cluster, so there is nothing to combine."),
                         "method-failed");
    }
    if (request.minK > signatures.count()) {
        throw InputError(
            phrase("The pool tells only {} kinds of row apart, so it cannot give {} clusters. Ask for fewer.",
                   signatures.count(), request.minK),
            "method-failed");
    }
    Answers found = answers(pool, request, context);
    parallelFor(std::ssize(found), context, [&](Index i) {
        found[i].labels = orderedByWeight(std::move(found[i].labels), signatures.weights());
        found[i].k = clusterCount(found[i].labels);
        found[i].agreement = signatures.agreementOf(found[i].labels);
    });
    return found;
}

std::vector<MethodAnswers> combineAll(const Pool& pool, const Names& methods, ConsensusRequest request,
                                      const RunContext& context) {
    std::vector<MethodAnswers> results;
    for (const std::string& method : methods) results.push_back({consensusMethod(method).key});
    const auto run = [&](MethodAnswers& result, const ConsensusRequest& asked, const RunContext& within) {
        try {
            result.answers = consensusMethod(result.method).combine(pool, asked, within);
        } catch (const InputError& error) {
            result.failure = error.what();
        }
    };
    ConsensusRequest unwatched = request;
    if (std::ranges::count(results, "pareto", &MethodAnswers::method) > 0) unwatched.onFront = {};
    std::atomic<int> done = 0;
    parallelFor(std::ssize(results), context, [&](Index i) {
        context.report(phrase("Combining the clusterings"), toReal(done.load()) / toReal(results.size()));
        if (results[i].method != "pareto") run(results[i], unwatched, results.size() > 1 ? context.quiet() : context);
        ++done;
    });
    for (const MethodAnswers& result : results) {
        for (const Consensus& answer : result.answers) request.starts.push_back(answer.labels);
    }
    for (MethodAnswers& result : results) {
        if (result.method == "pareto") run(result, request, context);
    }
    return results;
}

}  // namespace tessera
