#include "core/base/labels.h"
#include "core/base/parallel.h"
#include "core/base/statistics.h"
#include "core/cluster/latent.h"
#include "core/ensemble/generate.h"
#include "core/latent/class_search.h"
#include "core/numeric/dense.h"
#include "core/numeric/nearest.h"
#include "core/segment/auto_strategy.h"
#include "core/segment/structureless.h"

namespace tessera {
namespace {

/// Classes show only in how the inputs go together, and with fewer inputs any slices of one cloud do as well.
constexpr std::size_t kFewestItems = 6;
/// The comparison with structureless data grows with the square of this.
constexpr Index kMostColumns = 250;

/// In log-likelihood for each row, by which the classes must fit the customers better than structureless data; few rows
/// add chance, over their root. Synthetic single populations stay below it, and nearly all planted classes lie above.
constexpr double kLeastExcessFit = 0.015;
constexpr double kChanceExcessFit = 0.3;
/// Structureless data matches the correlations only nearly, so this share of all that the model gains proves nothing.
constexpr double kUnmatchedGain = 0.01;
/// Beside a larger class, the others only patch one population's tails.
constexpr double kLargestClass = 0.85;
/// A peak of evidence is sharp if the last class adds this much for each row.
constexpr double kGainOfLastClass = 0.06;
/// Two inputs that are still correlated so strongly within the classes show that the model leaves something out.
constexpr double kMisfitCorrelation = 0.5;
/// Most tables that have no true number of classes show it on this many rows already, at a fraction of the cost.
constexpr Index kPilotRows = 700;

double gainOverUnrelated(const ClassFit& fit) {
    return (fit.logLikelihood() - ClassFit(fit.responses(), false).logLikelihood()) / toReal(fit.responses().rows());
}

/// Slices of one population with the same correlations fit about as well as they do here; real classes fit better.
double excessOverStructureless(const ClassFit& fit, const Dataset& data, Seed seed, const RunContext& context) {
    constexpr double kTolerance = 1e-4;
    constexpr int kMostSteps = 40;
    // One draw of few rows is too much a matter of luck.
    constexpr Index kRowsOfAllDraws = 2'400;
    constexpr Index kMostDraws = 6;
    const Index draws = std::clamp<Index>(kRowsOfAllDraws / data.points.rows(), 1, kMostDraws);
    const auto gains = parallelMap(draws, context, [&](Index draw) {
        const Responses null = fit.responses().answeredBy(structureless(data, Margins::Same, deriveSeed(seed, draw)));
        return gainOverUnrelated(fit.on(null).converge(kTolerance * toReal(null.rows()), kMostSteps, context));
    });
    return gainOverUnrelated(fit) - sumOf(gains) / toReal(draws);
}

/// The strongest correlation between two ordered items that neither the classes nor the factor explain.
double strongestResidual(const ClassFit& fit) {
    const Responses& data = fit.responses();
    const Labels classes = fit.likeliestClasses();
    Points values = Points::Zero(data.cells.cols(), std::ssize(data.items) + 1);
    for (int place = 0; place < countOf(data.items); ++place) {
        const Item& item = data.items[place];
        for (Index pattern = 0; pattern < values.rows() && item.isOrdered(); ++pattern) {
            if (const int answer = data.cells(place, pattern) - item.firstCell; answer > 0)
                values(pattern, place) = item.scores[answer - 1];
        }
    }
    values.rightCols(1) = fit.factors();
    values -= pickRows(clusterMeans(values, classes, fit.k()), classes);
    const Eigen::VectorXf factor = values.rightCols(1).normalized();
    values -= factor * (factor.transpose() * values);
    Eigen::MatrixXd correlations = correlationsOf(values.leftCols(values.cols() - 1));
    correlations.diagonal().setZero();
    return correlations.cwiseAbs().maxCoeff();
}

/// The evidence peaks at some number of classes. Where the model is true, any peak will do. Where it leaves something
/// out, further classes patch that, and their number grows with the rows; so then the peak must be sharp.
bool stopsClearly(const std::vector<ClassFit>& fits) {
    const int best = bestOf(fits);
    if (best == 0 || best + 1 == countOf(fits)) return false;
    const double lastGain = (fits[best].evidence() - fits[best - 1].evidence()) / toReal(fits[best].responses().rows());
    return lastGain >= kGainOfLastClass ||
           (best < kWorkableCounts.most && strongestResidual(fits[best]) < kMisfitCorrelation);
}

bool areKindsOfCustomer(const ClassFit& fit, const Dataset& data, Seed seed, const RunContext& context) {
    const double bar = kLeastExcessFit + kChanceExcessFit / std::sqrt(toReal(data.points.rows())) +
                       kUnmatchedGain * gainOverUnrelated(fit);
    return fit.shares().maxCoeff() <= kLargestClass && excessOverStructureless(fit, data, seed, context) >= bar;
}

/// For 2 classes and more, on all the rows.
struct Classes {
    std::vector<Member> members;
    /// Each one's gain over one class, for each row.
    std::vector<double> evidence;
    /// The place of the one with the most; negative where there are no real classes.
    int real = -1;
    /// The places of the inputs in which its classes do not differ.
    Rows idle;
};

Classes classesIn(const Dataset& data, const FindRequest& request, const RunContext& context) {
    if (data.points.cols() > kMostColumns) return {};
    const bool classical = request.settings.flag(kLatentPlain);
    const Dataset pilot = data.rows(allRows(std::min(kPilotRows, data.points.rows())));
    const Responses ofPilot = Responses::of(pilot, classical);
    if (ofPilot.items.size() < kFewestItems) return {};

    context.report(phrase("Looking for latent classes"));
    ClassSearch search{1, kMostLatentClasses + 1, classical, request.seed, kWorkableCounts.most + 1, kGainOfLastClass};
    if (data.points.rows() > 3 * kPilotRows) {
        const auto fits = searchClasses(ofPilot, search, context);
        const bool isTooRich =
            bestOf(fits) >= kWorkableCounts.most || strongestResidual(fits[bestOf(fits)]) >= kMisfitCorrelation;
        if (isTooRich && bestOf(fits) > 0 && !stopsClearly(fits)) return {};
    }
    const Dataset fitted = data.rows(allRows(std::min(latentRowsFor(data), data.points.rows())));
    const Responses responses = Responses::of(fitted, classical);
    search.fewest = std::min(request.counts({1, 1}).most, kMostLatentClasses);
    std::vector<ClassFit> fits = searchClasses(responses, search, context);
    if (!stopsClearly(fits) || !areKindsOfCustomer(fits[bestOf(fits)], fitted, request.seed, context)) return {};

    Classes classes{.real = bestOf(fits) - 1};
    for (const ClassFit& fit : fits | std::views::drop(1))
        classes.evidence.push_back((fit.evidence() - fits[0].evidence()) / toReal(responses.rows()));
    fits[classes.real + 1] = finished(fits[classes.real + 1], search, context);

    const Responses all = responses.answeredBy(data);
    auto clusterings =
        parallelMap(std::ssize(fits) - 1, context, [&](Index i) { return clusteringOf(fits[i + 1], all); });
    classes.idle = clusterings[classes.real].idle;
    for (Clustering& clustering : clusterings) classes.members.push_back(memberOf("latent", std::move(clustering)));
    return classes;
}

}  // namespace

std::optional<Finding> findClasses(const Dataset& data, const FindRequest& request, const RunContext& context) {
    const Classes classes = classesIn(data, request, context);
    if (classes.real < 0) return std::nullopt;
    const double minShare = request.settings.real(kMinShare);
    Finding finding{.chosen = -1, .countMeasure = phrase("Evidence for each customer")};
    for (int place = 0; place < countOf(classes.members); ++place) {
        const Member& member = classes.members[place];
        if (clusterCount(member.labels) != place + 2 || smallestShare(member.labels) < minShare) continue;
        if (place == classes.real) finding.overlapping = countOf(finding.solutions);
        finding.counts.push_back({place + 2, classes.evidence[place], countOf(finding.solutions)});
        addMembers(finding, {member}, Solution::Kind::Base);
    }
    std::vector<CountScore> ranked = finding.counts;
    std::erase_if(ranked, [&](const CountScore& count) { return !request.counts().holds(count.k); });
    std::ranges::stable_sort(ranked, std::greater(), &CountScore::score);
    if (ranked.empty() || finding.overlapping < 0) return std::nullopt;
    finding.chosen = ranked[0].solution;
    if (ranked.size() > 1) finding.runnerUp = ranked[1].solution;

    const int k = ranked[0].k;
    if (finding.chosen == finding.overlapping) finding.idle = classes.idle;
    finding.reason =
        finding.chosen == finding.overlapping
            ? phrase(
                  "{} overlapping groups have the most evidence, and fit these customers better than they fit "
                  "one population with the same correlations.",
                  k)
            : phrase("The evidence is for {} overlapping groups. Of the numbers that were asked for, {} has the most.",
                     classes.real + 2, k);
    addMembers(finding, request.given, Solution::Kind::Base);
    FindRequest tuned = request;
    tuned.settings = request.settings.over(designOfAuto(request, kLatentRows).defaults);
    addConsensus(finding, poolOf(finding, context), {"pareto"}, request.counts({2, k}).fewest,
                 request.counts({2, k}).most, minShare, tuned, context);
    return finding;
}

}  // namespace tessera
