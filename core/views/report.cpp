#include "core/views/report.h"

#include <chrono>

#include "core/recipe/recipe.h"
#include "core/study/result_tables.h"
#include "core/study/terms.h"
#include "core/views/count_views.h"
#include "core/views/customer_views.h"
#include "core/views/findings.h"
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

Section findingsSection(const Study& study) {
    const auto findings = findingsOf(study);
    Section section{phrase("Findings"), {}, {headlineFacts(study)}, findings[0].lead};
    append(section, findings);
    if (const std::string notes = study.recipe.text(kReportNotes); !notes.empty())
        section.blocks.emplace_back(Paragraph{phrase("Notes."), notes});
    Grid actions = actionsGrid(study, study.breakdown);
    actions.headline =
        phrase("What to do, starting with {}.", namesInWords(study.segments(), {study.breakdown.ranked()[0]}));
    section.blocks.emplace_back(std::move(actions));
    return section;
}

Section overviewSection(const Study& study) {
    Section section{phrase("The segments")};
    Figure shares = sharesFigure(study, study.breakdown);
    shares.headline = headlineOf(concentrationFinding(study));
    section.blocks.emplace_back(std::move(shares));
    if (!study.breakdown.outcomes.empty()) {
        const OutcomeView lead{study, study.breakdown};
        section.blocks.insert(section.blocks.end(), {lead.bars(), lead.grid()});
    }
    section.blocks.emplace_back(readingParagraph(study));
    append(section, verdicts(study));
    for (const Notice& notice : study.notices) {
        if (notice.level == Notice::Level::Warning && notice.topic > Notice::Topic::Prepare)
            section.blocks.emplace_back(notice);
    }
    return section;
}

/// What the overview has not shown of the first outcome, and all of the others.
Section outcomesSection(const Study& study) {
    Section section{phrase("Outcomes")};
    for (int outcome = 0; outcome < countOf(study.breakdown.outcomes); ++outcome) {
        const OutcomeView view{study, study.breakdown, outcome};
        if (outcome > 0) section.blocks.insert(section.blocks.end(), {view.finding(), view.grid()});
        if (auto gains = view.gains(); gains && outcome == 0) section.blocks.emplace_back(std::move(*gains));
        if (Grid drivers = view.drivers(); !drivers.rows.empty()) section.blocks.emplace_back(std::move(drivers));
    }
    return section;
}

Section outlookSection(const Study& study) {
    Grid outlook = outlookGrid(study);
    outlook.headline = headlineOf(study.preparation.forecast ? forecastFinding(study) : lapseFinding(study));
    Section section{phrase("Outlook"), {}, {outlook}};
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
    Grid sizes = segmentsGrid(study, study.breakdown);
    sizes.title = phrase("Size, worth and stability");
    Section section{phrase("Segments side by side"), {}, {sizes}};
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
    constexpr std::size_t kPortraitRows = 6;
    const Segment segment = study.segments()[place];
    const Ledger::Entry& all = study.ledger().used;
    Names standing{phrase("{} of customers", wholePercent(toReal(segment.size) / toReal(all.count)))};
    if (all.value > 0 && !std::isnan(segment.value))
        standing.push_back(phrase("{} of the {}", wholePercent(segment.value / all.value), valueName(study)));
    if (study.preparation.goalParts > 0 && !std::isnan(study.breakdown.outcomes[0].segments[place].mean.value)) {
        const OutcomeProfile& goal = study.breakdown.outcomes[0];
        standing.push_back(phrase("{} of {}", uncapitalised(goal.outcome.label),
                                  speltAs(goal.outcome, goal.segments[place].mean.value)));
    }
    Section section{titleOf(segment),
                    segment.colour,
                    {segmentFacts(study, place), Paragraph{phrase("Who they are."), segment.wording.description}},
                    segment.wording.name + ": " + join(standing),
                    Section::Role::Portrait};
    if (!segment.wording.action.empty())
        section.blocks.emplace_back(Paragraph{phrase("What to do."), segment.wording.action});
    append(section, ruleParagraphs(segment));
    std::vector<Grid> grids{traitsGrid(study.breakdown, place, kPortraitRows)};
    if (study.orders) grids.push_back(purchasesGrid(study, place, kPortraitRows));
    if (!study.orders && !study.breakdown.outcomes.empty())
        grids.push_back(OutcomeView{study, study.breakdown}.drivers(place));
    if (study.recipe.flag(kReportCustomers)) grids.push_back(typicalMembersGrid(study, place));
    std::erase_if(grids, [](const Grid& grid) { return grid.rows.empty(); });
    append(section, grids);
    section.blocks.emplace_back(radarFigure(study, study.breakdown, place));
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

void brand(Document& document, const Settings& recipe) {
    document.logo.path = recipe.text(kReportLogo);
    const std::string asked = recipe.text(kReportColour);
    const auto colour = asked.empty() ? kAccent : readColour(asked);
    if (!colour)
        throw InputError(phrase("The brand colour must be written as #0072B2, not \"{}\".", asked), "bad-setting",
                         {{phrase("Correct it"), kReportColour.key}});
    document.accent = *colour;
    for (Section& section : document.sections) {
        for (ReportBlock& block : section.blocks) {
            auto* figure = std::get_if<Figure>(&block);
            auto* bars = figure != nullptr ? std::get_if<BarChart>(&figure->chart) : nullptr;
            for (Series& series : bars != nullptr ? std::span(bars->series) : std::span<Series>())
                series.colour = series.colour == kAccent ? *colour : series.colour;
        }
    }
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
    if (wanted("summary")) sections = {findingsSection(*study), overviewSection(*study)};
    if (wanted("changes") && scoring != nullptr) {
        sections.push_back(scoringSection(*study, scoring->summary));
        sections.back().title = phrase("What changed in {}", scoring->file);
    }
    for (const auto place : wanted("segments") ? study->breakdown.ranked() : Rows())
        sections.push_back(segmentSection(*study, place));
    if (wanted("outlook") && study->orders) sections.push_back(outlookSection(*study));
    if (wanted("time") && study->orders && !study->orders->timeline.moments.empty())
        sections.push_back(timeSection(*study));
    if (wanted("uplift") && uplift != nullptr) sections.push_back(upliftSection(*uplift));

    const std::size_t body = sections.size();
    if (wanted("summary") && !study->breakdown.outcomes.empty()) sections.push_back(outcomesSection(*study));
    if (wanted("profile")) sections.push_back(profileSection(*study));
    for (std::size_t stage = 0; wanted("methods") && stage < study->stages.size(); ++stage)
        sections.push_back(methodSection(*study, study->stages[stage]));
    if (wanted("ledger")) sections.push_back(ledgerSection(*study));
    if (wanted("settings")) sections.push_back({phrase("Reproducing this study"), {}, {settingsGrid(recipe)}});
    for (Section& section : std::span(sections).subspan(body)) section.role = Section::Role::Appendix;

    if (recipe.flag(kReportCustomers)) document.customers = pivotTable(*study);
    document.date = isoDate(
        toReal(std::chrono::floor<std::chrono::days>(std::chrono::system_clock::now()).time_since_epoch().count()));
    brand(document, recipe);
    return document;
}

}  // namespace tessera
