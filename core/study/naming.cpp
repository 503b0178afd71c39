#include "core/study/naming.h"

#include "core/formula/formula.h"
#include "core/recipe/recipe.h"
#include "core/study/rule_segments.h"
#include "core/study/terms.h"
#include "core/wording/lexicon.h"
#include "core/wording/outcome_wording.h"

namespace tessera {
namespace {

Namesake namesakeOf(const Study& study, const Breakdown& breakdown, int place, const std::vector<StagePlan>& plans) {
    const std::string& code = breakdown.segments[place].code;
    Namesake namesake{.columns = study.features, .earlierName = study.recipe.entry(kKeptNames, code), .code = code};
    if (study.isRule(code)) {
        std::ranges::copy(study.scoredColumns(), std::back_inserter(namesake.columns));
        namesake.columns.push_back(valueColumnOf(study));
        return namesake;
    }
    const std::string parent = parentOfCode(code);
    const StagePlan& plan = *std::ranges::find(plans, parent, &StagePlan::parent);
    namesake.columns = plan.inputs;
    const auto isInput = [&](const std::string& name) {
        return std::ranges::count(plan.inputs, lowerCase(name), lowerCase) > 0;
    };
    if (!study.preparation.value.empty() &&
        std::ranges::all_of(parseFormula(study.preparation.value).columns(), isInput))
        namesake.columns.push_back(valueColumnOf(study));
    if (plan.claims != nullptr && !study.stageDividing(parent)->followsGoal())
        namesake.given =
            plan.claims({breakdown.traits, place, numberOfCode(code), traitOf(breakdown.traits, valueColumnOf(study))});
    return namesake;
}

std::string adviceByWorth(const Trait* value, int place) {
    const Trait::Figures own = value != nullptr ? value->segments[place] : Trait::Figures();
    if (!own.couldBeChance && own.standing.aboveMedian > kMostMembers)
        return phrase("Protect them: most bring more than the typical customer.");
    if (!own.couldBeChance && own.standing.belowMedian > kMostMembers)
        return phrase("Serve them cheaply, and test what would grow them.");
    return phrase("Test a message that speaks to what sets them apart, and hold some back to measure it.");
}

/// `whole` is the segment that the breakdown divides, in words.
void nameWithin(Breakdown& breakdown, const Study& study, const std::vector<StagePlan>& plans,
                const std::string& whole) {
    std::vector<Namesake> namesakes;
    double customers = 0;
    double value = 0;
    for (const Segment& segment : breakdown.segments) {
        namesakes.push_back(namesakeOf(study, breakdown, countOf(namesakes), plans));
        customers += toReal(segment.size);
        value += std::isnan(segment.value) ? 0 : segment.value;
    }
    if (&breakdown == &study.breakdown) value = study.ledger().used.value;
    const auto wordings =
        wordSegments(breakdown.traits, namesakes, {peopleNoun(study.preparation.id, breakdown.traits), whole});

    for (int place = 0; place < countOf(wordings); ++place) {
        Segment& segment = breakdown.segments[place];
        Wording& wording = segment.wording = wordings[place];
        const bool isRule = study.isRule(segment.code);
        if (isRule) wording.name = ruleNameOf(study, segment.code);
        const std::string figures = wording.description;
        if (!breakdown.outcomes.empty())
            wording = ledByOutcome(wording, breakdown.outcomes, place,
                                   !isRule && study.stageDividing(parentOfCode(segment.code))->followsGoal(), whole);
        if (wording.description == figures) {
            const std::string share = wholePercent(toReal(segment.size) / customers);
            wording.description = trimmed((value > 0 && segment.value >= 0
                                               ? phrase("They are {} of {}, and bring {} of the {}.", share, whole,
                                                        wholePercent(segment.value / value), valueName(study))
                                               : phrase("They are {} of {}.", share, whole)) +
                                          " " + figures);
        }
        if (wording.action.empty())
            wording.action = adviceByWorth(traitOf(breakdown.traits, valueColumnOf(study)), place);
    }
}

}  // namespace

void nameSegments(Study& study, const std::vector<StagePlan>& plans) {
    nameWithin(study.breakdown, study, plans, phrase("all customers"));
    for (Stage& stage : study.stages) {
        const auto isDivided = [&](const Segment& segment) { return study.stageDividing(segment.code) != nullptr; };
        if (std::ranges::any_of(stage.breakdown.segments, isDivided))
            nameWithin(stage.breakdown, study, plans,
                       stage.model.parent.empty() ? phrase("all customers") : phrase("segment {}", stage.model.parent));
        for (Segment& segment : stage.breakdown.segments) {
            if (!isDivided(segment))
                segment.wording = std::ranges::find(study.breakdown.segments, segment.code, &Segment::code)->wording;
        }
    }
}

}  // namespace tessera
