#include "core/views/count_views.h"

#include <map>

#include "core/base/labels.h"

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
