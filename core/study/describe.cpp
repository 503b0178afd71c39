#include "core/study/describe.h"

#include "core/base/labels.h"
#include "core/base/parallel.h"
#include "core/base/statistics.h"
#include "core/explain/outcome_wording.h"
#include "core/formula/formula.h"
#include "core/predict/cuts.h"
#include "core/study/outcomes.h"

namespace tessera {
namespace {

std::vector<Trait> traitsOf(const Study& study, Names columns, const Labels& segments, int k,
                            const RunContext& context) {
    const int inputs = countOf(columns);
    columns.insert(columns.end(), study.described.begin(), study.described.end());
    // The goal has its own figures, from held-out customers.
    if (study.preparation.goalParts > 0) std::erase(columns, study.preparation.outcomes[0].source);
    return profileSegments(inWordsForPeople(study, columns), inputs, study.labels, segments, k, study.customers->people,
                           context);
}

void measure(std::vector<Segment>& segments, const Study& study, const Labels& places) {
    const auto members = rowsByCluster(places, countOf(segments));
    const auto enough = hasEnoughCustomers(places, countOf(segments), study.customers->people);
    for (std::size_t s = 0; s < segments.size(); ++s) {
        segments[s].size = std::ssize(members[s]);
        segments[s].value = study.customers->values.empty() || !enough[s]
                                ? kMissing
                                : sumOf(gather(study.customers->values, members[s]));
    }
}

/// For a segment that is made of rules.
std::optional<Rule> exactRuleOf(const Study& study, const std::string& code) {
    const StageModel& model = study.stages[0].model;
    const LeafRules& rules = model.classifier.rules;
    const bool takesInOthers = std::ranges::any_of(study.stages | std::views::drop(1), [&](const Stage& later) {
        return std::ranges::count(later.model.codes, code) > 0;
    });
    Names leaves;
    for (int leaf = 0; leaf < countOf(rules.segments); ++leaf) {
        if (model.codes[rules.segments[leaf]] == code)
            leaves.push_back(leafInWords(rules.tree, leaf, model.encoder, study.customers->table, study.labels));
    }
    if (leaves.empty() || takesInOthers) return std::nullopt;
    return Rule{capitalised(join(leaves, phrase("; or "))), 1, 1};
}

void setWordings(Breakdown& breakdown, std::vector<Wording> wordings) {
    makeNamesDistinct(wordings, breakdown.traits);
    for (std::size_t s = 0; s < wordings.size(); ++s) breakdown.segments[s].wording = wordings[s];
}

}  // namespace

Table inWordsForPeople(const Study& study, const Names& columns) {
    Table table = study.customers->table.select(columns);
    for (const std::string& name : columns) {
        const Column column = table.at(name);
        if (!study.labels.contains(column.name()) || !column.name().ends_with("_weekday") ||
            column.type() != ColumnType::Number)
            continue;
        Categories days{Labels(column.size()), {}};
        for (const std::string& day : weekdayNames()) days.levels.push_back(capitalised(day));
        std::ranges::transform(column.numbers(), days.codes.begin(),
                               [](double day) { return day >= 0 && day < 8 ? toInt(day) % 7 : kNoLabel; });
        table = table.with(Column::ofCategories(column.name(), std::move(days)));
    }
    return table;
}

Breakdown describeStage(const Study& study, const Stage& stage, const StagePlan& plan, const Labels& within,
                        const RunContext& context) {
    context.report(phrase("Describing the segments"));
    const Names codes = stage.model.distinctCodes();
    Breakdown breakdown{{}, traitsOf(study, plan.inputs, within, countOf(codes), context)};
    Names ownParts;
    for (const std::string& code : codes) {
        // Merged segments are as stable as their parts, on average.
        double stability = 0;
        double rows = 0;
        std::optional<Verdict> verdict;
        const auto& verdicts = stage.adoption->trust.bySegment;
        for (std::size_t part = 0; part < stage.model.codes.size(); ++part) {
            const double size = stage.model.codes[part] == code ? toReal(stage.adoption->shown.sizes[part]) : 0;
            stability += size * stage.adoption->trust.stability[part];
            rows += size;
            if (size > 0 && !verdicts.empty()) verdict = std::max(verdict.value_or(Verdict::Natural), verdicts[part]);
        }
        breakdown.segments.push_back({.code = code, .stability = stability / rows, .verdict = verdict});
        ownParts.push_back(split(code, '.').back());
    }
    measure(breakdown.segments, study, within);
    auto wordings = wordingFromProfile(breakdown.traits, countOf(codes));
    if (plan.reword != nullptr && !stage.followsGoal()) plan.reword(wordings, breakdown.traits, ownParts);
    makeNamesDistinct(wordings, breakdown.traits);
    breakdown.outcomes = outcomesOfStage(study, stage, within, context);
    for (int s = 0; s < countOf(wordings) && !breakdown.outcomes.empty(); ++s)
        wordings[s] = ledByOutcome(wordings[s], breakdown.outcomes, s, stage.followsGoal());
    setWordings(breakdown, std::move(wordings));
    return breakdown;
}

Breakdown describeStudy(const Study& study, const RunContext& context) {
    const Placement& placement = *study.placement;
    const int k = countOf(placement.codes);
    Breakdown breakdown;
    std::vector<Wording> wordings;
    for (const std::string& code : placement.codes) {
        const Stage* owner = study.stageDividing(parentOfCode(code));
        breakdown.segments.push_back(*std::ranges::find(owner->breakdown.segments, code, &Segment::code));
        wordings.push_back(breakdown.segments.back().wording);
    }
    breakdown.traits = study.stages.size() == 1 ? study.stages[0].breakdown.traits
                                                : traitsOf(study, study.features, placement.segment, k, context);
    breakdown.outcomes = outcomesOfStudy(study, context);
    measure(breakdown.segments, study, placement.segment);
    setWordings(breakdown, std::move(wordings));

    const Rows& sample = study.stages[0].fit->sample;
    const auto rules = findRules(inWordsForPeople(study, study.features), study.labels, placement.segment, k,
                                 {sample.begin(), sample.begin() + std::min<Index>(std::ssize(sample), 20'000)},
                                 study.customers->people, context);
    auto members = rowsByCluster(gather(placement.segment, sample), k);
    for (int s = 0; s < k; ++s) {
        breakdown.segments[s].rule = exactRuleOf(study, placement.codes[s]).value_or(rules[s]);
        Rows rows = gather(sample, members[s]);
        const auto end = rows.begin() + std::min<Index>(5, std::ssize(rows));
        std::ranges::partial_sort(rows, end, std::greater(), [&](int row) { return placement.confidence[row]; });
        breakdown.segments[s].typical = {rows.begin(), end};
    }
    return breakdown;
}

void colourSegments(Study& study) {
    // By the solutions' own segments, so that a merge leaves the others' colours alone.
    int first = 0;
    for (Stage& stage : study.stages) {
        for (Segment& segment : stage.breakdown.segments) {
            segment.colour = paletteColour(first + numberOfCode(segment.code) - 1);
            const auto leaf = std::ranges::find(study.breakdown.segments, segment.code, &Segment::code);
            if (leaf == study.breakdown.segments.end()) continue;
            if (parentOfCode(segment.code) == stage.model.parent) leaf->colour = segment.colour;
            segment.colour = leaf->colour;
            segment.wording = leaf->wording;
        }
        first += numberOfCode(std::ranges::max(stage.clusterCodes, {}, numberOfCode));
    }
}

}  // namespace tessera
