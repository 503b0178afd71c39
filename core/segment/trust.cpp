#include "core/segment/trust.h"

#include "core/base/labels.h"
#include "core/base/parallel.h"
#include "core/base/statistics.h"
#include "core/cluster/hdbscan.h"
#include "core/cluster/kmeans.h"
#include "core/ensemble/generate.h"
#include "core/ensemble/pareto.h"
#include "core/evaluate/agreement.h"
#include "core/latent/class_search.h"
#include "core/numeric/dense.h"
#include "core/segment/gaps.h"
#include "core/segment/islands.h"
#include "core/segment/structureless.h"

namespace tessera {
namespace {

// The halves that are clustered afresh, by how costly the method is.
constexpr int kQuickRounds = 12;
constexpr int kSlowRounds = 8;
constexpr int kMixtureRounds = 4;
constexpr Index kRowsOfHalf = 2'500;
constexpr double kStartsOnHalves = 5;
constexpr Index kIslandRows = 10'000;
/// Hennig's (2007) bar for a stable cluster, as a mean Jaccard index.
constexpr double kStable = 0.75;
/// Below this, less than half of a segment comes back, and it is no real group whatever the others are.
constexpr double kDissolved = 0.5;
/// Two labellings with this ARI or more are the same groups.
constexpr double kSameGroups = 0.85;

std::string closestMethod(const Solution& own, const Finding& finding) {
    if (!own.heldOut.empty()) return "kmeans";
    if (own.model && own.model->mixture) return own.method;
    if (own.kind == Solution::Kind::Consensus && finding.sweep.k > 0) return "ensemble";
    const Labels& segments = own.labels;
    std::pair<double, std::string> best(-1, "kmeans");
    for (const Solution& solution : finding.solutions) {
        if (solution.kind == Solution::Kind::Consensus || !solution.heldOut.empty() || solution.method == "latent" ||
            solution.isColumn() || solution.modelOf >= 0 || solution.k != clusterCount(segments))
            continue;
        // k-means is much the quickest to run again and again.
        best = std::max(
            best, {adjustedRand(solution.labels, segments) + (solution.method == "kmeans" ? 0.1 : 0), solution.method});
    }
    return best.second;
}

struct Reclustering {
    std::string method;
    int k = 0;
    Settings settings;

    /// Null, or latent classes, which are too costly to seek afresh and go on from the segments instead.
    std::shared_ptr<const Mixture> mixture;

    Labels operator()(const Dataset& data, Seed seed, const RunContext& context, const Labels& segments = {}) const {
        if (mixture && !segments.empty()) return refittedClasses(data, segments, mixture->hasFactor(), context);
        const int count = toInt(distinctRows(data.points, k));
        if (count < 2) return Labels(data.points.rows());
        if (method != "ensemble")
            return clusterer(mixture ? "kmeans" : method).fit(data, {{count}, settings, seed}, context)[0];
        Notices ignored;
        const Pool pool(
            generatePool(data, {"kmeans"}, Settings(settings).set(kKMeansStarts, 2.0), count, seed, ignored, context),
            context);
        const auto answers =
            combineAll(pool, {"pareto"}, {count, count, 0, Settings().set(kParetoEffort, 0.1), seed}, context)[0]
                .answers;
        return answers.empty() ? Labels(data.points.rows()) : pool.expand(answers[0].labels);
    }
};

std::vector<double> stabilityOf(const Dataset& data, const Labels& segments, const Reclustering& recluster, Seed seed,
                                const RunContext& context) {
    const int k = recluster.k;
    const bool quick = recluster.method != "ensemble" && clusterer(recluster.method).traits.quick;
    const Index rows = data.points.rows();
    const auto matches = parallelMap(
        quick               ? kQuickRounds
        : recluster.mixture ? kMixtureRounds
                            : kSlowRounds,
        context, [&](Index round) {
            const Rows half = Random(deriveSeed(seed, round))
                                  .sample(rows, std::min(kRowsOfHalf, rows < 400 ? rows * 4 / 5 : rows / 2));
            const Eigen::MatrixXd shared =
                contingency(gather(segments, half),
                            recluster(data.rows(half), deriveSeed(seed, round), context, gather(segments, half)));
            std::vector<double> best(k, kMissing);
            for (int segment = 0; segment < shared.rows(); ++segment) {
                if (shared.row(segment).sum() > 0) best[segment] = jaccard(shared).row(segment).maxCoeff();
            }
            return best;
        });
    std::vector<double> stability;
    for (int segment = 0; segment < k; ++segment) {
        std::vector<double> own;
        own.reserve(matches.size());
        for (const auto& round : matches) own.push_back(round[segment]);
        stability.push_back(std::fmax(0, momentsOf(own).mean));
    }
    return stability;
}

/// A solution that has learnt from the goal must come back when the goal is learnt from other customers; and if it is
/// guided k-means, also when that starts afresh.
std::vector<double> stabilityForGoal(const Dataset& data, const Labels& segments, const Solution& solution,
                                     const Finding& finding, const Reclustering& recluster, Seed seed,
                                     const RunContext& context) {
    const Classifier model = finding.modelOf(solution);
    std::vector<double> stability(recluster.k, 1);
    if (model.kind() == Classifier::Kind::Guided) {
        const Points estimates = model.guide.weight > 0
                                     ? Points(model.guide.predictor->predict(data.points.cast<double>()).cast<float>())
                                     : Points(data.points.rows(), 0);
        const Points guided =
            guidedPoints(inFewerColumns(data, kSearchedColumns).points, estimates, model.guide.weight);
        stability = stabilityOf(Dataset::numeric(guided), segments, recluster, seed, context);
    }
    const Eigen::MatrixXd relearnt = jaccard(contingency(segments, solution.heldOut));
    for (Index segment = 0; segment < relearnt.rows(); ++segment)
        stability[segment] = std::min(stability[segment], relearnt.row(segment).maxCoeff());
    return stability;
}

/// Real groups are divided by gaps that the same method does not find in structureless data. Where the inputs are
/// mostly categories and flags, they must instead be far tighter than its groups.
bool standsOutFromNoise(const Dataset& all, const Labels& allSegments, const Reclustering& recluster, Seed seed,
                        const RunContext& context) {
    const Rows rows = gapRows(all);
    const Dataset data = all.rows(rows);
    const Labels segments = compacted(gather(allSegments, rows));
    const auto views = gapViews(data);
    const auto closeness = [&](const Dataset& of, const Labels& labels) {
        double least = kInfinity;
        // Wherever the measurements are taken together, a neck between the segments counts.
        for (const GapView& view : views)
            least = std::min(least, (&of == &data ? confirmedCloseness(of, view, labels, seed, context)
                                                  : GapTest(pointsIn(of, view, seed), context).closeness(labels)) /
                                        (&view == views.data() ? 1 : view.bar));
        return least;
    };
    const auto tightness = [&](const Dataset& of, const Labels& labels) {
        return scoreLabelings(of.points, {labels}, context)[0].silhouette;
    };
    const double own = closeness(data, segments);
    const auto measurements =
        std::ranges::count_if(data.features, [&](const FeatureBlock& feature) { return isContinuous(data, feature); });
    const double tight = own >= 1 && 2 * measurements < std::ssize(data.features) ? tightness(data, segments) : 0;
    if (own >= 1 && !(tight > 0.45)) return false;  // NOLINT(readability-simplify-boolean-expr): tightness may be NaN
    // Chance makes more gaps in few rows, and there more draws cost little.
    const auto beaten = parallelMap(std::clamp<Index>(4000 / std::ssize(rows), 1, 24), context, [&](Index draw) {
        const Dataset null = structureless(data, Margins::Smoothed, deriveSeed(seed, draw));
        const Labels labels = recluster(null, seed, context);
        return toInt(own < 1 ? own < (0.9 - 8 / toReal(rows.size())) * closeness(null, labels)
                             : tight > tightness(null, labels) + 0.2);
    });
    return std::ranges::min(beaten) == 1;
}

}  // namespace

std::string verdictKey(Verdict verdict) {
    return std::array{"natural", "overlapping", "reproducible", "arbitrary"}[toInt(verdict)];
}

std::string verdictWord(Verdict verdict) {
    return std::array{phrase("Natural"), phrase("Overlapping"), phrase("Reproducible"),
                      phrase("Arbitrary")}[toInt(verdict)];
}

std::string verdictText(Verdict verdict) {
    if (verdict == Verdict::Natural)
        return phrase(
            "These are real groups: they stand apart more clearly than any groups in random data of the same kind.");
    if (verdict == Verdict::Overlapping) {
        return phrase(
            "These are real groups that overlap: they fit the customers better than one population would, though some "
            "customers could belong to either of two.");
    }
    if (verdict == Verdict::Reproducible) {
        return phrase(
            "The customers shade into one another, but the same cuts come back on other samples. The segments are a "
            "sound way to divide them, though not separate kinds of people.");
    }
    return phrase(
        "There are no gaps between the segments, and other samples give different cuts. Treat them as one convenient "
        "division among many, and not as a finding.");
}

std::string segmentVerdictText(Verdict verdict) {
    return std::array{phrase("It is a real group, set apart from the others."),
                      phrase("It is a real group, which overlaps others."),
                      phrase("It is a slice of a wider crowd, which comes back on other samples."),
                      phrase("It is a slice of a wider crowd, which other samples cut differently.")}[toInt(verdict)];
}

std::string stabilityWord(double jaccard) {
    return jaccard >= 0.85      ? phrase("highly stable")
           : jaccard >= kStable ? phrase("stable")
           : jaccard >= 0.6     ? phrase("doubtful at the edges")
                                : phrase("unstable");
}

Trust assessTrust(const Dataset& data, const Labels& segments, const Solution& solution, const Finding& finding,
                  const Settings& settings, Seed seed, const RunContext& context) {
    context.report(phrase("Testing the segments on other samples"));
    Trust trust{.method = closestMethod(solution, finding)};
    const int k = clusterCount(segments);
    const Reclustering recluster{trust.method, k,
                                 Settings(settings).set(kHdbscanPlaceNoise, true).set(kKMeansStarts, kStartsOnHalves),
                                 solution.model ? solution.model->mixture : nullptr};
    const auto measureStability = [&] {
        if (!solution.heldOut.empty())
            return stabilityForGoal(data, segments, solution, finding, recluster, seed, context.quiet());
        const Dataset space = recluster.mixture ? data : finding.basis.appliedTo(data);
        return stabilityOf(trust.method == "kmeans" ? inFewerColumns(space, kSearchedColumns) : space, segments,
                           recluster, seed, context.quiet());
    };
    const auto areTheSame = [&](const Solution& other) {
        return other.k == k && std::ranges::count(other.labels, kNoLabel) == 0 &&
               adjustedRand(other.labels, segments) > kSameGroups;
    };
    // The model's straight borders graze a neck that the solution cuts cleanly.
    const auto areNatural = [&] {
        return distinctRows(data.points, k + 1) == k ||
               standsOutFromNoise(data, areTheSame(solution) ? solution.labels : segments, recluster, seed,
                                  context.quiet());
    };
    bool natural = false;
    parallelRun(context, {[&] { trust.stability = measureStability(); }, [&] { natural = areNatural(); }});
    const bool overlapping = finding.overlapping >= 0 && areTheSame(finding.solutions[finding.overlapping]);

    const Rows head = allRows(std::min(kIslandRows, data.points.rows()));
    std::vector<bool> islands = islandsAmong(data.rows(head), gather(segments, head));
    islands.resize(k);
    const auto verdictFor = [&](bool apart, double stability) {
        return natural || apart                         ? Verdict::Natural
               : overlapping && stability >= kDissolved ? Verdict::Overlapping
               : stability >= kStable                   ? Verdict::Reproducible
                                                        : Verdict::Arbitrary;
    };
    const auto sizes = clusterSizes(segments);
    double mean = 0;
    for (int segment = 0; segment < k; ++segment) {
        mean += trust.stability[segment] * toReal(sizes[segment]) / toReal(segments.size());
        trust.bySegment.push_back(verdictFor(islands[segment], trust.stability[segment]));
    }
    trust.verdict = verdictFor(std::ranges::count(islands, false) == 0, mean);
    return trust;
}

}  // namespace tessera
