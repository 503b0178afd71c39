#include "core/views/count_views.h"

#include <map>

#include "core/base/labels.h"
#include "core/evaluate/agreement.h"
#include "core/views/front_views.h"
#include "core/views/method_views.h"

namespace tessera {
namespace {

Figure byCountFigure(std::string title, std::string caption, std::string measure, const std::vector<CountScore>& scores,
                     int k) {
    Series line{{}, kAccent, Series::Style::LineAndDots};
    Series chosen{phrase("In use"), kWarm, Series::Style::Rings};
    for (const CountScore& score : gather(scores, orderBy(std::ssize(scores), [&](int i) { return scores[i].k; }))) {
        line.add(score.k, score.score);
        line.tips.push_back(phrase("{} segments: {}", score.k, readable(score.score)));
        if (score.k == k) chosen.add(score.k, score.score);
    }
    return {std::move(title), std::move(caption),
            XyChart{phrase("Number of segments"), std::move(measure), {line, chosen}, true}};
}

Figure sweepFigure(const Sweep& sweep) {
    Series steps{{}, kAccent, Series::Style::Steps};
    const int most = std::max(20, 2 * sweep.k);
    for (std::size_t i = 0; i < sweep.groups.size() && (i == 0 || sweep.groups[i - 1] < most); ++i)
        steps.add(sweep.thresholds[i], std::min(most, sweep.groups[i]));
    if (steps.y.back() < most) steps.add(1, steps.y.back());
    return {
        phrase("Threshold sweep"),
        sweep.fromPlateau
            ? phrase("Groups that remain as stronger agreement is demanded. Of the counts that a base clustering has, "
                     "{} holds over the longest stretch.",
                     sweep.k)
            : phrase(
                  "No level stretch matches a base clustering, so the estimate is that of the most agreeable one: {}.",
                  sweep.k),
        XyChart{
            .xTitle = phrase("Agreement demanded"), .yTitle = phrase("Groups"), .series = {steps}, .sharesX = true}};
}

Figure heatFigure(const Study& study, const Stage& stage) {
    const Adoption& adoption = *stage.adoption;
    const int side = toInt(std::lround(std::sqrt(adoption.bands.size())));
    HeatMap map{side, side, adoption.bands, phrase("Never together"), phrase("Always together")};
    for (int part = 0; part < countOf(stage.model.codes); ++part) {
        const Segment segment = study.segmentOfCluster(stage, part);
        map.bands.push_back(
            {segment.code, segment.colour, toReal(adoption.shown.sizes[part]) / toReal(stage.fit->sample.size())});
    }
    return {phrase("Consensus heat map"),
            phrase("Customers are ordered by segment. Solid blocks are groups that the base clusterings agree on."),
            map};
}

}  // namespace

std::optional<Figure> splitsFigure(const Stage& stage, int current) {
    /// A thinner flow, as a share of the finer segment, is not drawn; and one under a half is dashed.
    constexpr double kThinnestFlow = 0.2;
    std::map<int, int> placeByK;
    for (const CountScore& count : stage.fit->finding.counts) {
        if (count.solution >= 0) placeByK[count.k] = count.solution;
    }
    placeByK[stage.solution(current).k] = current;
    if (placeByK.size() < 2) return std::nullopt;

    XyChart chart{
        .xTitle = phrase("Number of segments"), .yTitle = phrase("Customers"), .wholeX = true, .sharesY = true};
    Series segments{{}, kAccent, Series::Style::Dots};
    Series inUse = inUseRings();
    const Solution* coarser = nullptr;
    Eigen::VectorXd coarserHeights;
    for (const auto& [k, place] : placeByK) {
        const Solution& solution = stage.solution(place);
        Eigen::MatrixXd flows = coarser ? contingency(coarser->labels, solution.labels) : Eigen::MatrixXd(0, k);
        flows.array().rowwise() /= flows.colwise().sum().array().eval() + 1e-9;
        // Each segment stands near those that it comes from, in the middle of a stretch as long as its share.
        const Eigen::VectorXd origins = flows.transpose() * coarserHeights;
        Eigen::VectorXd heights(k);
        double below = 0;
        for (const auto segment : orderBy(k, [&](int s) { return origins[s]; })) {
            const double share = toReal(solution.sizes[segment]) / toReal(solution.labels.size());
            heights[segment] = std::exchange(below, below + share) + share / 2;
            segments.add(k, heights[segment]);
            segments.labels.push_back(percent(share, 0));
            segments.tips.push_back(describeSolution(stage, place));
            segments.ids.push_back(place);
            if (place == current) inUse.add(k, heights[segment]);
            for (Index from = 0; from < flows.rows(); ++from) {
                if (flows(from, segment) < kThinnestFlow) continue;
                chart.series.push_back(
                    {.colour = kGrey,
                     .style = flows(from, segment) < 0.5 ? Series::Style::Dashed : Series::Style::Line,
                     .x = {toReal(coarser->k), toReal(k)},
                     .y = {coarserHeights[from], heights[segment]}});
            }
        }
        std::tie(coarser, coarserHeights) = std::pair(&solution, heights);
    }
    chart.series.insert(chart.series.end(), {segments, inUse});
    return Figure{phrase("How segments split"),
                  phrase("Each column is the best solution with that many segments. A line shows where most of a "
                         "segment comes from, and a dashed one a fifth or more."),
                  chart};
}

std::vector<Figure> whyThisKFigures(const Study& study, const Stage& stage) {
    const Finding& finding = stage.fit->finding;
    const int k = stage.adoption->shown.k;
    std::vector<Figure> figures;
    if (finding.counts.size() > 1)
        figures.push_back(byCountFigure(phrase("Score by number of segments"), phrase("Higher is better."),
                                        finding.countMeasure, finding.counts, k));
    std::vector<CountScore> bic;
    bic.reserve(finding.bic.size());
    for (const double value : finding.bic) bic.push_back({countOf(bic) + 1, value});
    if (!bic.empty())
        figures.push_back(byCountFigure(phrase("BIC by number of segments"),
                                        phrase("Lower fits better. TwoStep's rule stops where the fall flattens."),
                                        phrase("BIC"), bic, k));
    if (!finding.sweep.groups.empty()) figures.push_back(sweepFigure(finding.sweep));
    if (std::ranges::count(finding.solutions, Solution::Kind::Base, &Solution::kind) > 1)
        figures.push_back(heatFigure(study, stage));
    return figures;
}

}  // namespace tessera
