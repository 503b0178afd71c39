#include "core/study/describe.h"

#include "core/base/labels.h"
#include "core/base/parallel.h"
#include "core/base/statistics.h"
#include "core/formula/formula.h"
#include "core/predict/cuts.h"
#include "core/recipe/recipe.h"
#include "core/study/outcomes.h"
#include "core/study/rule_segments.h"
#include "core/study/terms.h"

namespace tessera {
namespace {

std::vector<Trait> traitsOf(const Study& study, Names columns, const Labels& segments, int k,
                            const RunContext& context) {
    const int inputs = countOf(columns);
    columns.insert(columns.end(), study.described.begin(), study.described.end());
    for (const std::string& name : study.scoredColumns()) {
        if (std::ranges::count(columns, name) + std::ranges::count(study.features, name) == 0 &&
            name != study.preparation.id)
            columns.push_back(name);
    }
    // The goal has its own figures, from held-out customers.
    if (study.preparation.goalParts > 0) std::erase(columns, study.preparation.outcomes[0].source);
    Table table = inWordsForPeople(study, columns);
    if (const std::string value = valueColumnOf(study);
        !value.empty() && table.find(value) == nullptr && std::ranges::count(study.preparation.setAside, value) == 0)
        table = table.with(Column::ofNumbers(value, study.customers->values));
    auto traits = profileSegments(table, inputs, study.labels, segments, k, study.customers->people, context);
    for (Trait& trait : traits) trait.unit = trait.kind == Trait::Kind::Number ? unitOf(study, trait.column) : "";
    return traits;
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
    if (study.isRule(code)) {
        const std::string words = capitalised(inLabels(study.recipe.entry(kRules, ruleNameOf(study, code)), study));
        return Rule{code == study.rules[0].code ? words : phrase("{}, and no earlier rule holds", words), 1, 1};
    }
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
    if (leaves.empty() || takesInOthers || !study.rules.empty()) return std::nullopt;
    return Rule{capitalised(join(leaves, phrase("; or "))), 1, 1};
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
    }
    measure(breakdown.segments, study, within);
    breakdown.outcomes = outcomesOfStage(study, stage, within, context);
    return breakdown;
}

Breakdown describeStudy(const Study& study, const RunContext& context) {
    const Placement& placement = *study.placement;
    const int k = countOf(placement.codes);
    Breakdown breakdown;
    for (const RuleSegment& rule : study.rules) breakdown.segments.push_back({rule.code});
    for (const std::string& code : std::span(placement.codes).subspan(study.rules.size())) {
        const Stage* owner = study.stageDividing(parentOfCode(code));
        breakdown.segments.push_back(*std::ranges::find(owner->breakdown.segments, code, &Segment::code));
    }
    breakdown.traits = study.stages.size() == 1 && study.rules.empty()
                           ? study.stages[0].breakdown.traits
                           : traitsOf(study, study.features, placement.segment, k, context);
    breakdown.outcomes = outcomesOfStudy(study, context);
    measure(breakdown.segments, study, placement.segment);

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
        }
        first += numberOfCode(std::ranges::max(stage.clusterCodes, {}, numberOfCode));
    }
    for (int rule = 0; rule < countOf(study.rules); ++rule)
        study.breakdown.segments[rule].colour = paletteColour(first + rule);
}

}  // namespace tessera
