#include "core/views/report.h"

#include "core/recipe/recipe.h"
#include "core/study/result_tables.h"
#include "core/views/count_views.h"
#include "core/views/customer_views.h"
#include "core/views/front_views.h"
#include "core/views/goal_views.h"
#include "core/views/input_views.h"
#include "core/views/method_views.h"
#include "core/views/movement_views.h"
#include "core/views/order_views.h"
#include "core/views/outcome_views.h"
#include "core/views/record_views.h"
#include "core/views/segment_views.h"
#include "core/views/time_views.h"
#include "core/views/uplift_views.h"

namespace tessera {
namespace {

template <class Blocks>
void append(Section& section, const Blocks& blocks) {
    section.blocks.insert(section.blocks.end(), blocks.begin(), blocks.end());
}

Section summarySection(const Study& study) {
    Section section{phrase("Summary"), {}, {headlineFacts(study)}};
    if (!study.breakdown.outcomes.empty()) {
        const OutcomeView lead{study, study.breakdown};
        section.blocks.insert(section.blocks.end(), {lead.finding(), lead.grid()});
        append(section, actionParagraphs(study, study.breakdown));
        if (auto gains = lead.gains()) section.blocks.emplace_back(std::move(*gains));
    }
    section.blocks.emplace_back(readingParagraph(study));
    append(section, verdicts(study));
    section.blocks.insert(section.blocks.end(),
                          {segmentsGrid(study, study.breakdown), sharesFigure(study, study.breakdown)});
    for (const Notice& notice : study.notices) {
        if (notice.level == Notice::Level::Warning && notice.topic != Notice::Topic::Data)
            section.blocks.emplace_back(notice);
    }
    return section;
}

/// What the summary has not shown of the first outcome, and all of the others.
Section outcomesSection(const Study& study) {
    Section section{study.breakdown.outcomes.size() > 1 ? phrase("Outcomes")
                                                        : study.breakdown.outcomes[0].outcome.label};
    for (int outcome = 0; outcome < countOf(study.breakdown.outcomes); ++outcome) {
        const OutcomeView view{study, study.breakdown, outcome};
        if (outcome == 0) {
            section.blocks.emplace_back(view.bars());
        } else {
            section.blocks.insert(section.blocks.end(), {view.finding(), view.grid()});
            if (auto gains = view.gains()) section.blocks.emplace_back(std::move(*gains));
        }
        if (Grid drivers = view.drivers(); !drivers.rows.empty()) section.blocks.emplace_back(std::move(drivers));
    }
    return section;
}

Section outlookSection(const Study& study) {
    Section section{phrase("Outlook"), {}, {outlookGrid(study)}};
    append(section, forecastBlocks(study));
    section.blocks.emplace_back(rfmGrid(study));
    return section;
}

Section timeSection(const Study& study) {
    const int last = countOf(study.orders->timeline.moments) - 1;
    return {phrase("Over time"),
            {},
            {sizesOverTime(study), spendOverTime(study), movesFigure(study, std::max(0, last - kUsualStepsBack), last),
             growthGrid(study), cohortGrid(study)}};
}

Section profileSection(const Study& study) {
    Section section{phrase("Segments side by side")};
    for (const Stage& stage : study.stages) {
        Figure radar = radarFigure(study, stage.breakdown);
        if (study.stages.size() > 1) radar.title += ": " + lowerCase(stage.title);
        section.blocks.emplace_back(std::move(radar));
        if (!hasFormulas(study, stage)) continue;
        if (Grid centres = centresGrid(study, stage); !centres.rows.empty())
            section.blocks.emplace_back(std::move(centres));
        section.blocks.emplace_back(formulasGrid(study, stage));
    }
    for (const Statistic statistic : {Statistic::Median, Statistic::Indexed})
        section.blocks.emplace_back(profileGrid(study, study.breakdown, statistic));
    if (auto curve = valueCurveFigure(study)) section.blocks.emplace_back(std::move(*curve));
    return section;
}

Section segmentSection(const Study& study, int place) {
    const Segment segment = study.segments()[place];
    const Ledger::Entry& all = study.ledger().used;
    Facts facts{{{grouped(toReal(segment.size)), phrase("customers")},
                 {percent(toReal(segment.size) / toReal(all.count)), phrase("of all customers")}}};
    if (all.value > 0 && !std::isnan(segment.value))
        facts.facts.insert(facts.facts.end(), {{percent(segment.value / all.value), phrase("of all value")},
                                               {readable(segment.value / toReal(segment.size)), phrase("value each")}});
    Section section{titleOf(segment), segment.colour, {facts}};
    append(section, segmentParagraphs(segment));
    append(section, leadOutcomeOf(study, place));
    section.blocks.insert(section.blocks.end(),
                          {radarFigure(study, study.breakdown, place), traitsGrid(study.breakdown, place, 8)});
    if (study.orders && !study.orders->assortments.empty()) section.blocks.emplace_back(purchasesGrid(study, place));
    if (study.recipe.flag(kReportCustomers)) section.blocks.emplace_back(typicalMembersGrid(study, place));
    return section;
}

Section methodSection(const Study& study, const Stage& stage) {
    Section section{study.stages.size() > 1 ? phrase("Method: {}", lowerCase(stage.title))
                                            : phrase("How the segments were found")};
    const int current = stage.adoption->solution;
    append(section, methodParagraphs(stage));
    append(section, stage.adoption->notices);
    if (stage.hasGoalFront())
        section.blocks.insert(section.blocks.end(),
                              {goalFrontFigure(stage, current), goalComparisonGrid(stage, current)});
    section.blocks.emplace_back(metricsGrid(stage, current, false));
    append(section, metricParagraphs());
    if (stage.solutionCount() > 2)
        section.blocks.insert(section.blocks.end(),
                              {comparisonFigure(stage, current, Metric::Silhouette), paretoFigure(stage, current)});
    if (const Grid byK = methodByKGrid(stage, 2, 12); byK.headers.size() > 2) section.blocks.emplace_back(byK);
    if (auto splits = splitsFigure(stage, current)) section.blocks.emplace_back(std::move(*splits));
    append(section, whyThisKFigures(study, stage));
    const auto [lightest, heaviest] = std::ranges::minmax(stage.model.encoder.inputs, {}, &Encoding::weight);
    if (lightest.weight < heaviest.weight) section.blocks.emplace_back(weightsFigure(study, stage));
    section.blocks.emplace_back(mappingGrid(stage));
    if (!stage.fit->sampleFit.empty()) section.blocks.emplace_back(sampleGrid(stage.fit->sampleFit));
    return section;
}

Section ledgerSection(const Study& study) {
    Section section{phrase("From the file to the segments")};
    for (const Ledger& ledger : study.customers->ledgers) section.blocks.emplace_back(ledgerGrid(ledger));
    for (const Notice& notice : study.notices) {
        if (notice.topic != Notice::Topic::Result) section.blocks.emplace_back(notice);
    }
    return section;
}

}  // namespace

Document buildReport(const Study* study, const Uplift* uplift, const std::string& dataName, const Scoring* scoring) {
    if (!study)
        return {phrase("Booking uplift"), dataName,
                uplift ? std::vector{upliftSection(*uplift)} : std::vector<Section>()};
    const Settings& recipe = study->recipe;
    Document document{recipe.text(kReportTitle).empty() ? phrase("Customer segments") : recipe.text(kReportTitle),
                      dataName};
    if (std::isfinite(study->customers->coverage.asOf))
        document.subtitle += phrase(", orders from {} to {}", isoDate(study->customers->coverage.firstDay),
                                    isoDate(study->customers->coverage.asOf));
    const auto wanted = [&](std::string_view key) {
        return std::ranges::count(recipe.names(kReportSections), key) > 0;
    };
    auto& sections = document.sections;
    if (wanted("summary")) sections.push_back(summarySection(*study));
    if (wanted("summary") && !study->breakdown.outcomes.empty()) sections.push_back(outcomesSection(*study));
    if (wanted("changes") && scoring != nullptr) {
        sections.push_back(scoringSection(*study, scoring->summary));
        sections.back().title = phrase("What changed in {}", scoring->file);
    }
    if (wanted("outlook") && study->orders) sections.push_back(outlookSection(*study));
    if (wanted("time") && study->orders && !study->orders->timeline.moments.empty())
        sections.push_back(timeSection(*study));
    if (wanted("profile")) sections.push_back(profileSection(*study));
    for (int place = 0; wanted("segments") && place < countOf(study->breakdown.segments); ++place)
        sections.push_back(segmentSection(*study, place));
    for (std::size_t stage = 0; wanted("methods") && stage < study->stages.size(); ++stage)
        sections.push_back(methodSection(*study, study->stages[stage]));
    if (wanted("uplift") && uplift) sections.push_back(upliftSection(*uplift));
    if (wanted("ledger")) sections.push_back(ledgerSection(*study));
    if (wanted("settings")) sections.push_back({phrase("Reproducing this study"), {}, {settingsGrid(recipe)}});
    if (recipe.flag(kReportCustomers)) document.customers = segmentsTable(*study);
    return document;
}

}  // namespace tessera
