#include "core/segment/auto_strategy.h"

#include "core/base/labels.h"
#include "core/base/parallel.h"
#include "core/cluster/clusterer.h"
#include "core/ensemble/generate.h"
#include "core/evaluate/agreement.h"
#include "core/numeric/nearest.h"
#include "core/segment/gaps.h"
#include "core/segment/peaks.h"

namespace tessera {
namespace {

/// Measurements are this share of the inputs or more in a table whose groups are judged by their shapes.
constexpr double kMostlyMeasured = 0.7;
/// Peaks are sought among no more rows than this.
constexpr std::size_t kPeakRows = 4'000;
/// The adjusted Rand index at which a consensus still shows the peaks.
constexpr double kFaithfulToPeaks = 0.9;

/// What each way of looking for real groups has found.
struct Evidence {
    std::optional<Finding> gaps;
    /// With labels for all the rows.
    std::optional<Peaks> peaks;
    std::optional<Finding> classes;
};

std::optional<Peaks> peaksIn(const Dataset& data, const Rows& measurements, const FindRequest& request,
                             const RunContext& context) {
    Rows rows = gapRows(data);
    rows.resize(std::min(rows.size(), kPeakRows));
    const Dataset all = data.subspace(measurements);
    const Dataset seen = all.rows(rows);
    auto peaks = findPeaks(seen, request.settings.real(kMinShare), request.seed, context);
    if (peaks)
        peaks->labels =
            nearestLabels(all.points, clusterMeans(seen.points, peaks->labels, clusterCount(peaks->labels)), context);
    return peaks && request.counts().holds(clusterCount(peaks->labels)) ? peaks : std::nullopt;
}

Evidence weighEvidence(const Dataset& data, const FindRequest& request, const RunContext& context) {
    const Dataset head = data.rows(gapRows(data));
    Rows measurements = allRows(std::ssize(data.features));
    std::erase_if(measurements, [&](int input) { return !isContinuous(head, data.features[input]); });
    const bool mostlyMeasured = toReal(measurements.size()) >= kMostlyMeasured * toReal(data.features.size());
    Evidence evidence;
    parallelRun(
        context,
        {[&] { evidence.gaps = findGroups(data, request, context); },
         [&] { evidence.peaks = mostlyMeasured ? peaksIn(data, measurements, request, context) : std::nullopt; }});
    // Whole groups of measurements have their own spreads and correlations, which latent classes would cut up.
    const bool settled = (evidence.gaps || evidence.peaks) && measurements.size() == data.features.size();
    const Names asked = request.settings.names(poolMethodsParam());
    if (!settled && (asked.empty() || std::ranges::count(asked, "latent") > 0))
        evidence.classes = findClasses(data, request, context);
    return evidence;
}

int countIn(const Finding& finding) { return finding.solutions[finding.chosen].k; }

/// The pool at that number of segments, with the peaks themselves among it.
Finding findingOfPeaks(const Peaks& peaks, const Dataset& data, FindRequest request, const RunContext& context) {
    request.k = clusterCount(peaks.labels);
    request.settings = request.settings
                           .over(Settings().set(
                               kMinShare, std::min(request.settings.real(kMinShare), smallestShare(peaks.labels) / 2)))
                           .set(kBasis, std::string("inputs"));
    Finding finding =
        divideCloud(data, request, {{"kmeans", translated(clusterer("kmeans").label), peaks.labels}}, context);
    // The evidence is for the peaks, so a consensus that strays from them cannot stand in for them.
    const auto likeness = [&](int place) { return adjustedRand(finding.solutions[place].labels, peaks.labels); };
    if (likeness(finding.chosen) < kFaithfulToPeaks)
        finding.runnerUp = std::exchange(finding.chosen, argMax(std::ssize(finding.solutions), likeness));
    finding.overlapping = finding.chosen;
    finding.reason = phrase(
        "The customers gather around {} peaks, far more distinctly than one population with the same correlations "
        "would.",
        request.k);
    return finding;
}

/// Each kind of group gives way to a finer kind that has evidence of its own.
Finding findByEvidence(const Dataset& data, const FindRequest& request, const RunContext& context) {
    // The level or the mix alone is a wish for slices.
    if (const std::string basis = request.settings.text(kBasis); basis == "level" || basis == "mix")
        return divideCloud(data, request, {}, context);
    Evidence evidence = weighEvidence(data, request, context);
    const int parted = evidence.gaps ? countIn(*evidence.gaps) : 0;
    if (evidence.classes && countIn(*evidence.classes) > parted) return std::move(*evidence.classes);
    if (const auto& peaks = evidence.peaks;
        peaks && (parted == 0 ||
                  (clusterCount(peaks->labels) > parted ? peaks->prominent
                                                        : peaks->isolated && clusterCount(peaks->labels) < parted)))
        return findingOfPeaks(*peaks, data, request, context);
    return evidence.gaps ? std::move(*evidence.gaps) : divideCloud(data, request, {}, context);
}

Finding findAutomatically(const Dataset& data, const FindRequest& request, const RunContext& context) {
    if (const MemberRows rows = memberRowsOf(request.settings); !rows.empty()) {
        const Design design = designOfAuto(request, data.points.rows());
        FindRequest tuned = request;
        tuned.settings = request.settings.over(design.defaults);
        Notices notices;
        auto members = fitMemberRows(data, rows, tuned.settings, request.k, request.seed, notices, context);
        return combineByAgreement(data, std::move(members), notices, design.consensus, tuned, context);
    }
    Finding finding = findByEvidence(data, request, context);
    addPlainKMeans(finding, data.points, finding.solutions[finding.chosen].k, request.seed, context);
    return finding;
}

}  // namespace

void addGiven(Finding& finding, const FindRequest& request, const Rows& rows) {
    std::vector<Member> members = request.given;
    for (Member& member : members) member.labels = gather(member.labels, rows);
    addMembers(finding, members, Solution::Kind::Base);
}

void extendToAll(Finding& finding, const Points& points, const Rows& fitted, const RunContext& context) {
    Rows rest;
    std::ranges::set_difference(allRows(points.rows()), fitted, std::back_inserter(rest));
    if (rest.empty()) return;
    const Rows nearest = nearestNeighbours(pickRows(points, fitted), pickRows(points, rest), 1, context).rows;
    Rows sources(points.rows());
    for (int place = 0; place < countOf(fitted); ++place) sources[fitted[place]] = place;
    for (std::size_t i = 0; i < rest.size(); ++i) sources[rest[i]] = nearest[i];
    for (Solution& solution : finding.solutions) {
        solution.labels = gather(solution.labels, sources);
        // Those labels are no longer quite the model's.
        solution.model = nullptr;
    }
    finding.fittedRows = std::ssize(fitted);
}

Strategy autoStrategy() {
    return {"auto",
            "Automatic",
            "Looks for real groups with every method; failing that, for the most useful cuts.",
            {&poolMethodsParam(), &consensusMethodsParam(), &kMinShare, &kBasis},
            findAutomatically,
            designOfAuto};
}

}  // namespace tessera
