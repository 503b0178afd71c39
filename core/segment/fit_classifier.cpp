#include "core/segment/fit_classifier.h"

#include "core/base/labels.h"
#include "core/base/parallel.h"
#include "core/numeric/nearest.h"

namespace tessera {
namespace {

/// Each is a column of the query, and PostgreSQL takes 1,664.
constexpr Index kMostVoterCentres = 800;

std::vector<Voter> votersOf(const Finding& finding, const Dataset& data, const RunContext& context) {
    std::vector<const Solution*> members;
    Index centres = 0;
    for (const Solution& solution : finding.solutions) {
        if (!solution.votes() || solution.isColumn() || centres + solution.k > kMostVoterCentres) continue;
        members.push_back(&solution);
        centres += solution.k;
    }
    auto voters = parallelMap(std::ssize(members), context,
                              [&](Index m) { return voterFor(data, members[m]->labels, members[m]->features); });
    std::erase_if(voters, [](const Voter& voter) { return voter.centres.rows() < 2; });
    return voters;
}

Classifier simplestFaithful(const Dataset& data, const Labels& anyLabels, const Finding& finding,
                            const ClassifierRequest& request, const RunContext& context) {
    Rows labelled = allRows(data.points.rows());
    std::erase_if(labelled, [&](int row) { return anyLabels[row] == kNoLabel; });
    const Points points = pickRows(data.points, labelled);
    const Labels labels = orderedBySize(gather(anyLabels, labelled));
    const auto nearest = [&](bool centroidsOnly) {
        return Classifier{fitPrototypes(points, labels, centroidsOnly, request.minShare, request.seed, context)};
    };
    const auto reproduced = [&](const Classifier& model) {
        return shareReproduced(labels, model.assign({points}, context));
    };
    Classifier centroids = nearest(true);
    if (request.centroidsOnly || reproduced(centroids) >= kFaithful) return centroids;

    const int k = clusterCount(labels);
    const auto voters = votersOf(finding, data, context);
    if (voters.empty()) return nearest(false);
    Classifier vote{{clusterMeans(points, labels, k), allRows(k)}, fitVote(voters, points, labels, context)};
    const Labels assigned = vote.assign({points}, context);
    const auto sizes = clusterSizes(assigned);
    const double smallest = countOf(sizes) < k ? 0 : toReal(std::ranges::min(sizes));
    const double byVote =
        smallest > 0 && smallest >= request.minShare * toReal(points.rows()) ? shareReproduced(labels, assigned) : 0;
    if (byVote >= kFaithful) return vote;
    Classifier prototypes = nearest(false);
    return byVote > reproduced(prototypes) ? std::move(vote) : std::move(prototypes);
}

}  // namespace

Classifier fitClassifier(const Dataset& data, const Labels& labels, const Finding& finding,
                         const ClassifierRequest& request, const RunContext& context) {
    Classifier classifier = simplestFaithful(finding.basis.appliedTo(data), labels, finding, request, context);
    classifier.basis = finding.basis;
    return classifier;
}

}  // namespace tessera
