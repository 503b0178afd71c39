#include "core/segment/auto_strategy.h"

#include "core/base/labels.h"
#include "core/ensemble/generate.h"
#include "core/numeric/nearest.h"

namespace tessera {
namespace {

Finding findAutomatically(const Dataset& data, const FindRequest& request, const RunContext& context) {
    if (const MemberRows rows = memberRowsOf(request.settings); !rows.empty()) {
        const Design design = designOfAuto(request, data.points.rows());
        FindRequest tuned = request;
        tuned.settings = request.settings.over(design.defaults);
        Notices notices;
        auto members = fitMemberRows(data, rows, tuned.settings, request.k, request.seed, notices, context);
        return combineByAgreement(data, std::move(members), notices, design.consensus, tuned, context);
    }
    auto groups = findGroups(data, request, context);
    Finding finding = groups ? std::move(*groups) : divideCloud(data, request, context);
    addPlainKMeans(finding, data.points, finding.solutions[finding.chosen].k, request.seed, context);
    return finding;
}

}  // namespace

std::vector<int> countsBetween(int low, int high, const Points& points, const FindRequest& request) {
    if (request.k > 0) return {request.k};
    high = std::max(2, toInt(std::min(distinctRows(points, high), points.rows() / 5)));
    std::vector<int> ks;
    for (int k = std::min(low, high); k <= high; ++k) ks.push_back(k);
    return ks;
}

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
    for (Solution& solution : finding.solutions) solution.labels = gather(solution.labels, sources);
    finding.fittedRows = std::ssize(fitted);
}

Strategy autoStrategy() {
    return {"auto",
            "Automatic",
            "Looks for real groups with every method; failing that, for the most useful cuts.",
            {&poolMethodsParam(), &consensusMethodsParam(), &kMinShare},
            findAutomatically,
            designOfAuto};
}

}  // namespace tessera
