#include "core/study/study.h"

#include "core/base/labels.h"
#include "core/numeric/assignment.h"
#include "core/numeric/nearest.h"
#include "core/recipe/plan.h"
#include "core/recipe/recipe.h"
#include "core/study/describe.h"

namespace tessera {
namespace {

class StudyRun {
public:
    StudyRun(const Table& source, const Settings& recipe, const RunContext& context, const StudyOptions& options)
        : source_(source), recipe_(recipe), context_(context), options_(options) {}

    Study run() {
        Prepared prepared = prepareStudy(source_, recipe_, context_);
        plan_ = std::move(prepared.plan);
        study_ = {.recipe = recipe_,
                  .fingerprint = fingerprintOf(source_, context_),
                  .preparation = plan_.preparation,
                  .labels = plan_.labels,
                  .customers = std::make_shared<Customers>(std::move(prepared.customers)),
                  .notices = options_.notices};
        study_.notices.insert(study_.notices.end(), plan_.notices.begin(), plan_.notices.end());
        const Customers& customers = *study_.customers;
        if (study_.preparation.orders) study_.preparation.orders->windowDays = customers.asOf - customers.firstDay + 1;
        planDrills();
        chooseColumns();
        const Rows kept = customers.exclusions.kept();
        if (kept.empty())
            throw InputError(phrase("Every row is excluded: {}.", study_.ledger().excluded.empty()
                                                                      ? phrase("none has a customer")
                                                                      : study_.ledger().excluded[0].reason));
        placement_ = Placement(customers.table.rowCount(), kept);
        for (const StagePlan& stage : plan_.stages) addStage(stage);

        Names leaves = placement_.codes;
        for (const Stage& stage : study_.stages) std::erase(leaves, stage.model.parent);
        std::ranges::sort(leaves, codeBefore);
        placement_.settle(leaves);
        study_.placement = std::make_shared<Placement>(std::move(placement_));
        study_.breakdown = describeStudy(study_, context_);
        colourSegments(study_);
        checkEdits();
        freezeInputs(kept);
        return std::move(study_);
    }

private:
    void warn(std::string text) {
        study_.notices.push_back({Notice::Level::Warning, Notice::Topic::Result, std::move(text)});
    }

    void planDrills() {
        const Table& table = study_.customers->table;
        for (const auto& [code, columns] : recipe_.map(kDrills)) {
            std::erase_if(plan_.stages, [&, &parent = code](const StagePlan& stage) { return stage.parent == parent; });
            plan_.stages.push_back({.parent = code, .inputs = table.select(table.namesIn(columns)).names()});
        }
        std::ranges::stable_sort(plan_.stages, codeBefore, &StagePlan::parent);
    }

    void chooseColumns() {
        const auto addNew = [&](Names& list, const std::string& name) {
            if (std::ranges::count(study_.features, name) + std::ranges::count(study_.described, name) == 0 &&
                name != study_.preparation.id)
                list.push_back(name);
        };
        for (const StagePlan& stage : plan_.stages) {
            for (const std::string& name : stage.inputs) addNew(study_.features, name);
        }
        for (const std::string& name : plan_.described) addNew(study_.described, name);
    }

    const Stage* earlierStage(const StageRequest& request) const {
        const Study* previous = options_.previous;
        if (!previous || previous->fingerprint != study_.fingerprint || !sameClusterings(previous->recipe, recipe_))
            return nullptr;
        const auto same =
            std::ranges::find(previous->stages, stageKey(request), [](const Stage& stage) { return stage.fit->key; });
        return same == previous->stages.end() || same->model.parent != request.plan.parent ? nullptr : &*same;
    }

    void addStage(const StagePlan& plan) {
        const Rows rows = placement_.rowsIn(plan.parent);
        StageRequest request{plan, *study_.customers, rows, recipe_, {}, options_.onFront};
        for (const Names& columns : {plan_.baselines, recipe_.names(kBaselines)}) {
            for (const std::string& column : columns) request.baselines[column] = labelOf(column, plan_.labels);
        }
        Stage stage{.title = plan.title, .model = {plan.parent}};
        const Stage* earlier = earlierStage(request);
        try {
            stage.fit = earlier ? earlier->fit : std::make_shared<StageFit>(fitStage(request, context_));
        } catch (const InputError& error) {
            // A drill that cannot be made does not lose the rest of the study.
            if (plan.parent.empty() || !plan.title.empty()) throw;
            warn(phrase("Segment {} was not divided. {}", plan.parent, error.what()));
            return;
        }
        const int solution = chosenSolution(stage);
        const bool adopted = earlier != nullptr && earlier->adoption->solution == solution;
        stage.adoption = adopted ? earlier->adoption
                                 : std::make_shared<Adoption>(adoptSolution(*stage.fit, solution, request, context_));
        stage.model = {plan.parent, stage.fit->encoder, stage.adoption->prototypes, codesFor(stage, plan)};
        applyMerges(stage.model);
        if (stage.title.empty())
            stage.title = plan.parent.empty() ? phrase("All customers") : phrase("Within segment {}", plan.parent);
        context_.report(phrase("Assigning every customer"));
        stage.breakdown = describeStage(study_, stage, plan,
                                        placement_.apply(stage.model, study_.customers->table, context_), context_);
        for (const Notices* notices : {&stage.fit->finding.notices, &stage.adoption->notices})
            study_.notices.insert(study_.notices.end(), notices->begin(), notices->end());
        study_.stages.push_back(std::move(stage));
    }

    int chosenSolution(const Stage& stage) const {
        const std::string asked = recipe_.entry(kChoices, stage.key());
        if (asked.empty()) return stage.fit->finding.chosen;
        const double place = plainNumber(asked).value_or(0);
        if (place < 1 || place > stage.solutionCount()) {
            throw InputError(phrase("choose.{} must be a number from 1 to {}, not \"{}\".", stage.key(),
                                    stage.solutionCount(), asked));
        }
        return toInt(place) - 1;
    }

    Names codesFor(const Stage& stage, const StagePlan& plan) const {
        const int k = stage.adoption->prototypes.k();
        Labels places = allRows(k);
        if (plan.archetypes.cols() == stage.fit->encoder.width()) {
            const Points means = clusterMeans(sampleOf(*stage.fit, study_.customers->table, context_).points,
                                              stage.adoption->shown.labels, k);
            places =
                bestMatching(Eigen::MatrixXd::NullaryExpr(k, plan.archetypes.rows(), [&](Index segment, Index type) {
                    return -(means.row(segment).cast<double>() - plan.archetypes.row(type)).squaredNorm();
                }));
        }
        Names codes;
        int spare = toInt(plan.archetypes.rows());
        for (const auto place : places)
            codes.push_back((plan.parent.empty() ? "" : plan.parent + ".") +
                            std::to_string(1 + (place == kNoLabel ? spare++ : place)));
        return codes;
    }

    /// A segment can join a sibling, or an earlier stage's segment that is not itself divided.
    void applyMerges(StageModel& model) {
        const Names siblings = model.codes;
        const auto canJoin = [&](const std::string& code) {
            return std::ranges::count(siblings, code) > 0 ||
                   (std::ranges::count(placement_.codes, code) > 0 &&
                    std::ranges::count(plan_.stages, code, &StagePlan::parent) == 0);
        };
        for (const auto& [from, into] : recipe_.map(kMerges)) {
            if (std::ranges::count(siblings, from) == 0) continue;
            std::string target = into;
            for (int step = 0; step < limits::kClusters && !recipe_.entry(kMerges, target).empty(); ++step)
                target = recipe_.entry(kMerges, target);
            if (!canJoin(target) || !recipe_.entry(kMerges, target).empty()) {
                throw InputError(
                    phrase("Segment {} cannot be merged into {}. Merge it into an undivided segment at its own level "
                           "or above.",
                           from, into));
            }
            std::ranges::replace(model.codes, from, target);
        }
    }

    void checkEdits() {
        for (const auto& [code, colour] : recipe_.map(kColours)) {
            if (!readColour(colour))
                throw InputError(phrase("colours.{} must be a colour such as #0072B2, not \"{}\".", code, colour));
        }
    }

    void freezeInputs(const Rows& kept) {
        const Table& table = study_.customers->table;
        for (const std::string& name : study_.features) {
            study_.distributions.push_back(Distribution::binsFor(table.at(name).rows(study_.stages[0].fit->sample)));
            study_.distributions.back().add(table.at(name), kept);
        }
        const Preparation& preparation = study_.preparation;
        for (const std::string& name : columnsRead(preparation, study_.features)) {
            const Column* column = source_.find(name);
            if (column == nullptr && !recipe_.text(kJoinFile).empty()) column = table.find(name);
            if (!column) continue;
            // A word among numbers is a missing value, but among the ids of rows or of orders it is an id.
            const std::string& ids = preparation.orders ? preparation.orders->order : preparation.id;
            const bool wordyIds = column->name() == ids && !column->spelling().badRows.empty();
            study_.sourceColumns[column->name()] = wordyIds ? ColumnType::Text : column->type();
        }
    }

    const Table& source_;
    const Settings& recipe_;
    const RunContext& context_;
    const StudyOptions& options_;
    Plan plan_;
    Study study_;
    Placement placement_;
};

}  // namespace

Study runStudy(const Table& source, const Settings& recipe, const RunContext& context, const StudyOptions& options) {
    return StudyRun(source, recipe, context, options).run();
}

Seed fingerprintOf(const Table& table, const RunContext& context) {
    Seed fingerprint = table.columns().size();
    // Projects store it, so it must not vary with the version of Unicode.
    for (const Seed hash : rowHashes(table, context, asciiLowerCase)) fingerprint = deriveSeed(fingerprint, hash);
    return fingerprint;
}

bool sameClusterings(const Settings& a, const Settings& b) {
    return without(without(a, editParams()), reportParams()) == without(without(b, editParams()), reportParams());
}

const Stage* Study::stageDividing(const std::string& code) const {
    const auto found = std::ranges::find(stages, code, [](const Stage& stage) { return stage.model.parent; });
    return found == stages.end() ? nullptr : &*found;
}

Segment Study::segmentOfCluster(const Stage& stage, int cluster) const {
    return edited(*std::ranges::find(stage.breakdown.segments, stage.model.codes[cluster], &Segment::code));
}

Segment Study::edited(Segment segment) const {
    for (const auto& [param, field] :
         {std::pair(&kNames, &Wording::name), {&kDescriptions, &Wording::description}, {&kActions, &Wording::action}}) {
        if (std::string own = recipe.entry(*param, segment.code); !own.empty()) segment.wording.*field = std::move(own);
    }
    segment.colour = readColour(recipe.entry(kColours, segment.code)).value_or(segment.colour);
    return segment;
}

std::vector<Segment> Study::edited(const Breakdown& of) const {
    std::vector<Segment> all;
    all.reserve(of.segments.size());
    for (const Segment& segment : of.segments) all.push_back(edited(segment));
    return all;
}

}  // namespace tessera
