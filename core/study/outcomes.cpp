#include "core/study/outcomes.h"

#include "core/base/labels.h"
#include "core/base/parallel.h"
#include "core/recipe/recipe.h"
#include "core/study/describe.h"
#include "core/study/terms.h"

namespace tessera {
namespace {

constexpr Index kRowsForDrivers = 20'000;
/// Inputs that together explain more of the goal than this are likely to contain it.
constexpr double kSuspiciouslyGood = 0.97;

/// For each customer of the sample, their held-out place among the stage's distinct codes; kNoLabel for the others.
Labels heldOutPlaces(const Stage& stage, Index customers) {
    const Labels own = renumbered(stage.solution(stage.adoption->solution).heldOut, stage.model.placesOfClusters());
    Labels places(customers, kNoLabel);
    for (std::size_t i = 0; i < own.size(); ++i) places[stage.fit->sample[i]] = own[i];
    return places;
}

std::vector<OutcomeProfile> profilesOf(const Study& study, const Stage& first, const Names& inputs, const Labels& real,
                                       const Labels& heldOut, int k, const RunContext& context) {
    const Customers& customers = *study.customers;
    Measured measured{heldOut, clusterSizes(real), customers.values, customers.people};
    measured.sizes.resize(k);

    const Rows& whole = first.fit->sample;
    const Rows sample(whole.begin(), whole.begin() + std::min(kRowsForDrivers, std::ssize(whole)));
    const Table table = inWordsForPeople(study, inputs).rows(sample);
    const Labels people = customers.people.empty() ? Labels() : gather(customers.people, sample);
    const auto columns = parallelMap(std::ssize(inputs), context, [&](Index c) {
        return BinnedColumn::of(table.columns()[c], allRows(table.rowCount()), people);
    });
    return parallelMap(std::ssize(study.preparation.outcomes), context, [&](Index o) {
        OutcomeProfile profile = profileOutcome(labelledOutcome(study, o), customers.outcomes[o], measured);
        profile.isGoal = o < study.preparation.goalParts;
        addDrivers(profile, columns, study.labels, gather(customers.outcomes[o], sample), gather(heldOut, sample));
        return profile;
    });
}

}  // namespace

std::vector<OutcomeProfile> outcomesOfStage(const Study& study, const Stage& stage, const Labels& within,
                                            const RunContext& context) {
    if (study.preparation.outcomes.empty()) return {};
    Labels heldOut = heldOutPlaces(stage, std::ssize(within));
    for (std::size_t row = 0; row < within.size(); ++row)
        heldOut[row] = heldOut[row] == kNoLabel || within[row] == kNoLabel ? within[row] : heldOut[row];
    return profilesOf(study, stage, stage.model.encoder.columns(), within, heldOut,
                      countOf(stage.model.distinctCodes()), context);
}

std::vector<OutcomeProfile> outcomesOfStudy(const Study& study, const RunContext& context) {
    if ((study.stages.size() == 1 && study.rules.empty()) || study.preparation.outcomes.empty())
        return study.stages[0].breakdown.outcomes;
    const Table& table = study.customers->table;
    Placement heldOut(table.rowCount(), study.customers->exclusions.kept());
    for (const Stage& stage : study.stages)
        heldOut.apply(stage.model, table, context, heldOutPlaces(stage, table.rowCount()));
    heldOut.apply(study.rules, table);
    heldOut.settle(study.placement->codes);
    return profilesOf(study, study.stages[0], study.features, study.placement->segment, heldOut.segment,
                      countOf(heldOut.codes), context);
}

Notices goalNotices(const Study& study, const Stage& stage) {
    const auto& goal = stage.fit->finding.goal;
    if (!goal) return {};
    const std::string label = uncapitalised(labelledOutcome(study, 0).label);
    if (!goal->real) {
        const std::string text =
            stage.model.parent.empty()
                ? phrase(
                      "The inputs cannot tell {}: on held-out customers, segments made for it did no better than "
                      "chance. "
                      "These segments were therefore made without a goal.",
                      label)
                : phrase("Within segment {}, the inputs cannot tell {}, so it was divided without a goal.",
                         stage.model.parent, label);
        return {{Notice::Level::Warning, Notice::Topic::Result, text, "goal-not-told"}};
    }
    if (goal->ceiling.value < kSuspiciouslyGood) return {};
    return {{Notice::Level::Warning,
             Notice::Topic::Result,
             phrase("Together the inputs tell {} almost perfectly. Check that it is not computed from them.", label),
             "goal-too-easy",
             {{phrase("Choose the columns"), kInputs.key}}}};
}

}  // namespace tessera
