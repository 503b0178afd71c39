#include "core/segment/recombine.h"

#include "core/base/labels.h"
#include "core/segment/strategies.h"

namespace tessera {
namespace {

void switchOff(Finding& finding, const Rows& off) {
    const Remedies undo{{phrase("Change which are off"), kMembersOff.key}};
    for (const auto place : off) {
        if (place < 0 || place >= countOf(finding.solutions) || finding.solutions[place].kind != Solution::Kind::Base)
            throw InputError(phrase("Solution {} is no base clustering, so it cannot be switched off.", place + 1),
                             "bad-setting", undo);
        finding.solutions[place].off = true;
    }
    if (std::ranges::none_of(finding.solutions, &Solution::votes))
        throw InputError(phrase("At least one base clustering must stay switched on."), "bad-setting", undo);
}

}  // namespace

Finding recombined(const Finding& whole, const Rows& off, const Strategy& strategy, const Dataset& data,
                   FindRequest request, const RunContext& context) {
    const Solution& before = whole.solutions[whole.goal ? whole.goal->blind : whole.chosen];
    const int k = before.askedK;
    int minK = k;
    int maxK = k;
    for (const Solution& solution : whole.solutions) {
        if (solution.kind != Solution::Kind::Consensus) continue;
        minK = std::min(minK, std::max(2, solution.askedK));
        maxK = std::max(maxK, solution.askedK);
    }
    Finding finding = whole;
    auto& solutions = finding.solutions;
    const auto lastMember =
        std::ranges::find(solutions.rbegin(), solutions.rend(), Solution::Kind::Base, &Solution::kind);
    solutions.erase(lastMember.base(), solutions.end());
    finding.goal = nullptr;
    finding.overlapping = -1;
    finding.idle.clear();
    for (Solution& solution : solutions) {
        if (solution.model && !solution.model->mixture) solution.model = nullptr;
    }
    switchOff(finding, off);

    const Design design = strategy.design(request, data.points.rows());
    request.settings = request.settings.over(design.defaults);
    const Pool pool = poolOf(finding, context);
    addConsensus(finding, pool, design.consensus, minK, maxK, request.settings.real(kMinShare), request, context);
    finding.chosen = bestConsensus(finding, k);
    if (strategy.ownConsensus) {
        strategy.ownConsensus(finding, data, k, request, context);
        if (solutions.back().method == before.method) finding.chosen = countOf(solutions) - 1;
    }
    if (finding.chosen < 0) finding.chosen = bestConsensus(finding, 0);
    if (finding.chosen < 0) {
        throw InputError(phrase("The base clusterings that are left have no consensus. Switch one on again."),
                         "method-failed");
    }
    if (!finding.sweep.groups.empty()) finding.sweep = thresholdSweep(pool, context);
    scoreCountsByAgreement(finding, maxK);
    finding.reason =
        phrase("Base clusterings that you switched off: {}. The rest were combined again into {} segments.", off.size(),
               solutions[finding.chosen].k);
    addPlainKMeans(finding, data.points, solutions[finding.chosen].k, request.seed, context);
    return finding;
}

}  // namespace tessera
