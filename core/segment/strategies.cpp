#include "core/segment/strategies.h"

#include "core/base/labels.h"
#include "core/base/parallel.h"
#include "core/base/registry.h"
#include "core/cluster/clusterer.h"
#include "core/numeric/lloyd.h"

namespace tessera {

const std::vector<Strategy>& strategies() {
    static const std::vector<Strategy> kAll{autoStrategy(), ensembleStrategy(), stackingStrategy(), somStrategy()};
    return kAll;
}

const Strategy& strategy(std::string_view key) { return entryOf(strategies(), key, phrase("strategy")); }

double preferenceFor(int k) {
    constexpr int kUsualCount = 5;
    constexpr double kCostOfSquaredStep = 0.05;
    constexpr double kOfUnworkable = 0.8;
    return std::exp(-kCostOfSquaredStep * std::pow(k - kUsualCount, 2)) *
           (kWorkableCounts.holds(k) ? 1 : kOfUnworkable);
}

std::vector<int> countsWithin(CountRange range, const Points& points, double minShare) {
    if (range.fewest == range.most) return {range.most};
    const double room = 1 / std::max(minShare, limits::kFewestShown / toReal(points.rows()));
    const int most = std::max(2, toInt(std::min(toReal(distinctRows(points, range.most)), room)));
    std::vector<int> ks;
    for (int k = std::min(range.fewest, most); k <= most; ++k) ks.push_back(k);
    return ks;
}

const Param& poolMethodsParam() {
    static const Param kParam{.key = "pool.methods",
                              .label = "Base methods",
                              .help = "The clustering methods whose results are combined.",
                              .kind = ParamKind::Choices,
                              .unsetLabel = "Automatic",
                              .choices = choicesOf(clusterers())};
    return kParam;
}

const Param& consensusMethodsParam() {
    static const Param kParam{.key = "consensus.methods",
                              .label = "Consensus methods",
                              .help = "The ways of combining the base clusterings that are compared.",
                              .kind = ParamKind::Choices,
                              .unsetLabel = "Automatic",
                              .choices = choicesOf(consensusMethods())};
    return kParam;
}

Names baseMethods(const Settings& settings, const Names& usual) {
    const Names asked = settings.names(poolMethodsParam());
    return asked.empty() ? usual : asked;
}

Pool poolOf(const Finding& finding, const RunContext& context) {
    std::vector<Member> members;
    for (const Solution& solution : finding.solutions) {
        if (solution.votes()) members.push_back({solution.method, solution.name, solution.labels, solution.weight});
    }
    return {members, context};
}

Solution solutionFrom(const std::string& method, const Consensus& answer) {
    return {.method = method,
            .name = translated(consensusMethod(method).label),
            .kind = Solution::Kind::Consensus,
            .k = answer.k,
            .askedK = answer.askedK > 0 ? answer.askedK : answer.k,
            .agreement = answer.agreement,
            .onFront = answer.onFront,
            .knee = answer.knee,
            .bestForK = answer.bestForK,
            .note = answer.note};
}

void addMembers(Finding& finding, const std::vector<Member>& members, Solution::Kind kind) {
    for (const Member& member : members) {
        Solution solution{member.method, member.name, kind,
                          member.mixture ? member.labels : orderedBySize(member.labels), member.weight};
        solution.k = solution.askedK = clusterCount(solution.labels);
        solution.features = member.features;
        solution.logLikelihood = member.logLikelihood;
        if (member.mixture) solution.model = std::make_shared<Classifier>(Classifier{.mixture = member.mixture});
        finding.solutions.push_back(std::move(solution));
    }
}

void addConsensus(Finding& finding, const Pool& pool, Names usual, int minK, int maxK, double minShare,
                  const FindRequest& request, const RunContext& context) {
    if (const Names asked = request.settings.names(consensusMethodsParam()); !asked.empty()) usual = asked;
    const ConsensusRequest consensus{minK, maxK, minShare, request.settings, request.seed, {}, request.onFront};
    for (const MethodAnswers& result : combineAll(pool, usual, consensus, context)) {
        const std::string label = translated(consensusMethod(result.method).label);
        if (!result.failure.empty()) {
            finding.notices.push_back({Notice::Level::Warning, Notice::Topic::Model,
                                       phrase("{} gave no result. {}", label, result.failure), "method-failed"});
        }
        for (const Consensus& answer : result.answers) {
            finding.solutions.emplace_back(solutionFrom(result.method, answer)).labels = pool.expand(answer.labels);
        }
    }
}

void addPlainKMeans(Finding& finding, const Points& points, int k, Seed seed, const RunContext& context) {
    const std::string name = translated(clusterer("kmeans").label);
    if (std::ranges::any_of(finding.solutions, [&](const Solution& s) { return s.name == name && s.k == k; })) return;
    addMembers(finding, {{"kmeans", name, kMeans(points, {.k = k, .seed = seed}, context).labels}},
               Solution::Kind::Baseline);
}

int bestConsensus(const Finding& finding, int k) {
    const auto merit = [&](int i) {
        const Solution& solution = finding.solutions[i];
        const bool eligible =
            solution.kind == Solution::Kind::Consensus && solution.k > 1 && (k == 0 || solution.k == k);
        // Only the Pareto searches keep to the smallest segment's size.
        return std::tuple(eligible, solution.bestForK, std::round(solution.agreement.mean * 1e9),
                          solution.method == "pareto");
    };
    const int best = argMax(std::ssize(finding.solutions), merit);
    return std::get<0>(merit(best)) ? best : -1;
}

void scoreCountsByAgreement(Finding& finding, int maxK) {
    finding.counts.clear();
    finding.runnerUp = -1;
    finding.countMeasure = phrase("Agreement with the base clusterings");
    const auto& solutions = finding.solutions;
    for (int k = 2; k <= maxK; ++k) {
        const int best = bestConsensus(finding, k);
        if (best < 0) continue;
        const double mean = solutions[best].agreement.mean;
        finding.counts.push_back({k, mean, best});
        if (k != solutions[finding.chosen].k &&
            (finding.runnerUp < 0 || mean > solutions[finding.runnerUp].agreement.mean))
            finding.runnerUp = best;
    }
}

double smallestShare(const Labels& labels) {
    return toReal(std::ranges::min(clusterSizes(labels))) / toReal(labels.size());
}
double largestShare(const Labels& labels) {
    return toReal(std::ranges::max(clusterSizes(labels))) / toReal(labels.size());
}

}  // namespace tessera
