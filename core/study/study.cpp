#include "core/study/study.h"

#include "core/base/labels.h"
#include "core/formula/formula.h"
#include "core/import/import_params.h"
#include "core/numeric/assignment.h"
#include "core/numeric/nearest.h"
#include "core/recipe/order_features.h"
#include "core/recipe/plan.h"
#include "core/recipe/recipe.h"
#include "core/recipe/sources.h"
#include "core/segment/strategies.h"
#include "core/study/describe.h"
#include "core/study/edits.h"
#include "core/study/identity.h"
#include "core/study/naming.h"
#include "core/study/outcomes.h"
#include "core/study/rule_segments.h"
#include "core/study/terms.h"

namespace tessera {
namespace {

/// The importer takes words among numbers for faults; those that are states are not.
Notices withoutStates(Notices notices, const Schema& schema) {
    for (const ColumnSchema& column : schema.columns) {
        if (column.states.empty() || column.tolerant) continue;
        std::erase_if(notices, [&](const Notice& notice) {
            return notice.code == "bad-cells" && notice.remedies.at(0).key == kImportTypes.key + "." + column.name;
        });
    }
    return notices;
}

class StudyRun {
public:
    StudyRun(const Table& source, const Settings& recipe, const RunContext& context, const StudyOptions& options)
        : source_(source),
          context_(context),
          options_(options),
          askedRecipe_(recipe),
          study_{.recipe = recipe, .fingerprint = fingerprintOf(source, context)} {}

    Study run() {
        prepare();
        const Customers& customers = *study_.customers;
        const Rows kept = customers.exclusions.kept();
        if (kept.empty()) {
            const auto& excluded = study_.ledger().excluded;
            throw InputError(phrase("Every row is excluded: {}.",
                                    excluded.empty() ? phrase("none has a customer") : excluded[0].reason),
                             "too-few-rows");
        }
        placement_ = Placement(customers.table.rowCount(), kept);
        planStages();
        study_.rules = ruleSegmentsOf(study_);
        // A stage may drop the divisions of segments that are no more, and so change those after it.
        for (std::size_t next = 0; next < stages_.size();) addStage(StagePlan(stages_[next++]));

        Names leaves = placement_.codes;
        for (const Stage& stage : study_.stages) std::erase(leaves, stage.model.parent);
        std::ranges::sort(leaves, codeBefore);
        for (const RuleSegment& rule : study_.rules | std::views::reverse) leaves.insert(leaves.begin(), rule.code);
        placement_.apply(study_.rules, customers.table);
        placement_.settle(leaves);
        study_.placement = std::make_shared<Placement>(std::move(placement_));
        study_.breakdown = describeStudy(study_, context_);
        colourSegments(study_);
        nameSegments(study_, stages_);
        checkEdits();
        // A stored study keeps its names when its data is attached, even where they would now be worded otherwise.
        const bool attaches = options_.onlyEdits && reusable_ != nullptr && !reusable_->hasData() &&
                              without(reusable_->recipe, wordingParams()) == without(askedRecipe_, wordingParams());
        if (attaches) study_.newCodes.clear();
        if (options_.like != nullptr || otherSolution_ || attaches)
            keepLooks(options_.like ? *options_.like : *options_.previous);
        if (attaches) std::tie(study_.stages, study_.breakdown) = std::tie(reusable_->stages, reusable_->breakdown);
        tell(ruleNotices(study_));
        for (const std::string& name : study_.features) {
            study_.distributions.push_back(
                Distribution::binsFor(customers.table.at(name).rows(study_.stages[0].fit->sample)));
            study_.distributions.back().add(customers.table.at(name), kept);
        }
        // Older studies did not measure what these need.
        if (customers.lines && customers.table.find(kRfmCellColumn) != nullptr)
            study_.orders = std::make_shared<OrderInsights>(insightsOf(study_, context_));
        customers_->lines = nullptr;
        return std::move(study_);
    }

private:
    const Settings& recipe() const { return study_.recipe; }

    void tell(const Notices& notices) {
        std::ranges::copy_if(notices, std::back_inserter(study_.notices), [&](const Notice& notice) {
            return !notice.quotesCustomer() && std::ranges::count(study_.notices, notice) == 0;
        });
    }

    void warn(std::string text, std::string code) {
        tell({{Notice::Level::Warning, Notice::Topic::Result, std::move(text), std::move(code)}});
    }

    void prepare() {
        const Study* previous = options_.previous;
        const bool same = previous != nullptr && previous->fingerprint == study_.fingerprint &&
                          sameClusterings(previous->recipe, recipe());
        Prepared prepared = same && options_.onlyEdits ? prepareAgain(source_, recipe(), previous->past(), context_)
                                                       : prepareStudy(source_, recipe(), context_);
        if (same && options_.onlyEdits) {
            prepared.plan.labels = previous->recipe.isSet(kLabels) ? previous->plannedLabels : previous->labels;
            study_.ownTable = previous->ownTable;
            std::ranges::copy_if(previous->notices, std::back_inserter(study_.notices),
                                 [](const Notice& notice) { return notice.topic <= Notice::Topic::Prepare; });
        } else {
            tell(withoutStates(options_.notices, prepared.preparation.schema));
            tell(prepared.plan.notices);
        }
        reusable_ = same && previous->preparation == prepared.preparation ? previous : nullptr;
        // A solution's place means nothing among the solutions of another fit.
        if (previous != nullptr && reusable_ == nullptr && (recipe().isSet(kChoices) || recipe().isSet(kMembersOff))) {
            study_.recipe = without(recipe(), {&kChoices, &kMembersOff});
            warn(phrase(
                     "The solutions are new, so every base clustering is on, and the recommended solution is in use."),
                 "edits-dropped");
        }
        plan_ = std::move(prepared.plan);
        study_.preset = plan_.preset;
        study_.preparation = std::move(prepared.preparation);
        study_.customers = customers_ = std::make_shared<Customers>(std::move(prepared.customers));
        settleTerms(study_, plan_.labels);
    }

    /// The preset's stages and the recipe's divisions, and the columns that they segment on or describe by.
    void planStages() {
        const Table& table = study_.customers->table;
        stages_ = plan_.stages;
        for (const auto& [code, columns] : recipe().map(kDrills)) {
            std::erase_if(stages_, [&, &parent = code](const StagePlan& stage) { return stage.parent == parent; });
            Names inputs = asInputs(table.select(table.namesIn(columns)).names(), table, study_.preparation.schema);
            for (const std::string& name : study_.preparation.setAside) std::erase(inputs, name);
            stages_.push_back({.parent = code, .inputs = inputs, .encoding = withOverrides({}, recipe())});
        }
        std::ranges::stable_sort(stages_, codeBefore, &StagePlan::parent);
        study_.features.clear();
        study_.described.clear();
        const auto addNew = [&](Names& list, const std::string& name) {
            if (std::ranges::count(study_.features, name) + std::ranges::count(study_.described, name) == 0 &&
                name != study_.preparation.id)
                list.push_back(name);
        };
        for (const StagePlan& stage : stages_) {
            for (const std::string& name : stage.inputs) addNew(study_.features, name);
        }
        for (const std::string& name : plan_.described) addNew(study_.described, name);
    }

    const Stage* earlierStage(const StageRequest& request) const {
        if (!reusable_) return nullptr;
        const auto same =
            std::ranges::find(reusable_->stages, stageKey(request), [](const Stage& stage) { return stage.fit->key; });
        return same == reusable_->stages.end() || same->model.parent != request.plan.parent ? nullptr : &*same;
    }

    std::shared_ptr<const StageFit> fitFor(const StageRequest& request, std::shared_ptr<const StageFit> earlier,
                                           const Rows& off) const {
        if (earlier && earlier->membersOff() == off) return earlier;
        auto whole = earlier && !earlier->membersOff().empty() ? earlier->whole : earlier;
        if (!whole) whole = std::make_shared<StageFit>(fitStage(request, context_));
        return off.empty() ? whole : std::make_shared<StageFit>(withoutMembers(whole, off, request, context_));
    }

    void addStage(const StagePlan& plan) {
        const Rows rows = placement_.rowsIn(plan.parent);
        StageRequest request{plan, *study_.customers, study_.preparation.schema, rows, recipe(), {}, options_.onFront};
        if (plan.takesGoal) request.goal = study_.preparation.goal();
        for (const std::string& column : recipe().names(kBaselines))
            request.baselines[column] = labelOf(column, plan_.labels);
        for (const std::string& column : preset(plan_.preset).baselines) {
            // A preset's own baseline has many cells, which a few customers would not fill.
            constexpr std::size_t kRowsForOwnBaseline = 250;
            if (plan_.labels.contains(column) && rows.size() >= kRowsForOwnBaseline)
                request.baselines[column] = plan_.labels.at(column);
        }
        Stage stage{.title = plan.title, .model = {plan.parent}};
        const Stage* earlier = earlierStage(request);
        try {
            if (plan.inputs.empty())
                throw InputError(phrase("Its columns are the goal, or would give that away."), "bad-goal");
            stage.fit = fitFor(request, earlier ? earlier->fit : nullptr, membersOffIn(stage.key(), recipe()));
        } catch (const InputError& error) {
            // A drill that cannot be made does not lose the rest of the study.
            if (plan.parent.empty() || !plan.title.empty()) throw;
            warn(phrase("Segment {} was not divided. {}", plan.parent, error.what()), "not-divided");
            return;
        }
        const int solution = chosenSolution(stage);
        const bool adopted = earlier != nullptr && earlier->fit == stage.fit && earlier->adoption->solution == solution;
        otherSolution_ = otherSolution_ || (earlier != nullptr && !adopted);
        stage.adoption = adopted ? earlier->adoption
                                 : std::make_shared<Adoption>(adoptSolution(*stage.fit, solution, request, context_));
        stage.clusterCodes = plan.archetypes.cols() == stage.fit->encoder.width() && !stage.followsGoal()
                                 ? codesByArchetype(stage, plan)
                                 : codesByIdentity(stage);
        stage.model = {plan.parent, stage.fit->encoder, stage.adoption->classifier, stage.clusterCodes};
        applyMerges(stage.model);
        if (stage.title.empty())
            stage.title = plan.parent.empty() ? phrase("All customers") : phrase("Within segment {}", plan.parent);
        context_.report(phrase("Assigning every customer"));
        Labels within = placement_.apply(stage.model, study_.customers->table, context_);
        // The model is of all customers, so that a rule moves nobody but its own.
        const Labels ruled = study_.rules.empty() ? Labels() : firstRuleOf(study_.rules, study_.customers->table);
        for (std::size_t row = 0; row < ruled.size(); ++row)
            within[row] = ruled[row] == kNoLabel ? within[row] : kNoLabel;
        stage.breakdown = describeStage(study_, stage, plan, within, context_);
        tell(stage.fit->finding.notices);
        tell(stage.adoption->notices);
        tell(goalNotices(study_, stage));
        study_.stages.push_back(std::move(stage));
    }

    int chosenSolution(const Stage& stage) const {
        const std::string asked = recipe().entry(kChoices, stage.key());
        if (asked.empty()) return stage.fit->finding.chosen;
        const double place = plainNumber(asked).value_or(0);
        if (place < 1 || place > stage.solutionCount()) {
            throw InputError(
                phrase("The chosen solution must be a number from 1 to {}, not \"{}\".", stage.solutionCount(), asked),
                "bad-setting", {{phrase("Choose another"), kChoices.key + "." + stage.key()}});
        }
        return toInt(place) - 1;
    }

    Names codesByArchetype(const Stage& stage, const StagePlan& plan) {
        const int k = stage.adoption->classifier.k();
        const Points means = clusterMeans(sampleOf(*stage.fit, study_.customers->table, context_).points,
                                          stage.adoption->shown.labels, k);
        const Labels places =
            bestMatching(Eigen::MatrixXd::NullaryExpr(k, plan.archetypes.rows(), [&](Index segment, Index type) {
                return -(means.row(segment).cast<double>() - plan.archetypes.row(type)).squaredNorm();
            }));
        Names codes;
        int spare = toInt(plan.archetypes.rows());
        for (const auto place : places)
            codes.push_back(codeWithin(plan.parent, 1 + (place == kNoLabel ? spare++ : place)));
        return codes;
    }

    /// The customers as the study to be like prepares them; empty where it cannot, or makes other customers of them.
    const Table& likeCustomers() {
        if (likeCustomers_) return *likeCustomers_;
        const Study& like = *options_.like;
        if (like.preparation == study_.preparation) return likeCustomers_.emplace(study_.customers->table);
        try {
            const Circumstances given{
                acceptingAll({}), asOfDay(recipe()),
                readSecondTable(
                    like.preparation.find<Join>() && !recipe().text(kJoinFile).empty() ? recipe() : like.recipe, {},
                    context_),
                context_};
            Notices ignored;
            Table table = replay(like.preparation, like.features, source_, given, ignored).table.select(like.features);
            const bool sameRows =
                table.rowCount() == study_.customers->table.rowCount() &&
                (like.preparation.find<Aggregate>() == nullptr) == (study_.preparation.find<Aggregate>() == nullptr);
            // Throws where a column is no longer of the kind that the model takes.
            for (const Stage& stage : like.stages) stage.model.encoder.dataset(table.rows({}), context_);
            return likeCustomers_.emplace(sameRows ? std::move(table) : Table());
        } catch (const InputError&) {
            return likeCustomers_.emplace();
        }
    }

    /// Each cluster takes the code of the earlier segment that it is. The edits of those that are no more are dropped.
    Names codesByIdentity(const Stage& stage) {
        const std::string& parent = stage.model.parent;
        const Profiles profiles(stage, study_.customers->table, context_);
        NameMap earlier = recipe().map(kProfiles);
        std::erase_if(earlier, [&](const auto& entry) { return parentOfCode(entry.first) != parent; });
        const Stage* like = options_.like && !study_.isNew(parent) ? options_.like->stageDividing(parent) : nullptr;
        const Matches matches = like && !likeCustomers().columns().empty()
                                    ? matchByMembers(stage, *like, likeCustomers(), context_)
                                : earlier.empty() ? Matches()
                                                  : profiles.match(earlier);
        for (const auto& [code, cluster] : matches) {
            if (cluster == kNoLabel) end(code);
        }
        const Names codes = codesAfter(matches, stage.adoption->shown.k, parent);
        for (int cluster = 0; cluster < countOf(codes); ++cluster) {
            study_.recipe.setEntry(kProfiles, codes[cluster], profiles.textOf(cluster));
            if (!matches.contains(codes[cluster])) study_.newCodes.push_back(codes[cluster]);
        }
        return codes;
    }

    void end(const std::string& code) {
        const Settings rest = withoutSegment(recipe(), code);
        // Along the front, names and colours are handed on without the user's doing, and come back with an undo.
        const Params unsaid =
            otherSolution_ ? Params{&kProfiles, &kKeptNames, &kNames, &kColours} : Params{&kProfiles, &kKeptNames};
        if (without(rest, unsaid) != without(recipe(), unsaid)) {
            const std::string name = recipe().entry(kNames, code);
            warn(phrase("None of the new segments is the earlier segment {}, so its name, merges and other edits were "
                        "dropped.",
                        name.empty() ? code : fmt::format("{} ({})", code, name)),
                 "edits-dropped");
        }
        study_.recipe = rest;
        study_.newCodes.push_back(code);
        planStages();
    }

    /// A segment can join a sibling, or an earlier stage's segment that is not itself divided.
    void applyMerges(StageModel& model) const {
        const Names siblings = model.codes;
        const auto canJoin = [&](const std::string& code) {
            return std::ranges::count(siblings, code) > 0 ||
                   (std::ranges::count(placement_.codes, code) > 0 &&
                    std::ranges::count(stages_, code, &StagePlan::parent) == 0);
        };
        for (const auto& [from, into] : recipe().map(kMerges)) {
            if (std::ranges::count(siblings, from) == 0) continue;
            std::string target = into;
            for (int step = 0; step < limits::kClusters && !recipe().entry(kMerges, target).empty(); ++step)
                target = recipe().entry(kMerges, target);
            if (!canJoin(target) || !recipe().entry(kMerges, target).empty()) {
                throw InputError(phrase("Segment {} cannot be merged into {}. Merge it into an undivided segment at "
                                        "its own level or above.",
                                        from, into),
                                 "bad-merge", {{phrase("Merge it into another"), kMerges.key + "." + from}});
            }
            std::ranges::replace(model.codes, from, target);
        }
    }

    void checkEdits() const {
        for (const auto& [code, colour] : recipe().map(kColours)) {
            if (readColour(colour)) continue;
            throw InputError(phrase("The colour of segment {} must be written as #0072B2, not \"{}\".", code, colour),
                             "bad-setting", {{phrase("Correct it"), kColours.key + "." + code}});
        }
    }

    /// The same segment keeps its colour, which a new one does not take, and its name for as long as that is true.
    void keepLooks(const Study& like) {
        std::vector<Segment> after = study_.segments();
        std::vector<bool> settled(after.size());
        for (std::size_t s = 0; s < after.size(); ++s) {
            const auto before = std::ranges::find(like.breakdown.segments, after[s].code, &Segment::code);
            settled[s] = before != like.breakdown.segments.end() && !study_.isNew(after[s].code) &&
                         // After an undo, the recipe's codes are those of a study before the previous one.
                         (options_.like != nullptr ||
                          askedRecipe_.entry(kProfiles, after[s].code) == like.recipe.entry(kProfiles, after[s].code));
            if (!settled[s] || study_.isRule(after[s].code)) continue;
            after[s].colour = study_.edited(*before).colour;
            if (before->wording.name != study_.breakdown.segments[s].wording.name)
                study_.recipe.setEntry(kKeptNames, before->code, before->wording.name);
        }
        if (study_.recipe.isSet(kKeptNames)) nameSegments(study_, stages_);
        for (const Segment& segment : study_.breakdown.segments) {
            if (recipe().entry(kKeptNames, segment.code) != segment.wording.name)
                study_.recipe.setEntry(kKeptNames, segment.code, "");
        }
        for (std::size_t s = 0; s < after.size(); ++s) {
            constexpr int kSpareColours = 30;
            for (int spare = 0; !settled[s] && std::ranges::count(after, after[s].colour, &Segment::colour) > 1 &&
                                spare < kSpareColours;
                 ++spare)
                after[s].colour = paletteColour(spare);
            const Segment shown = study_.edited(study_.breakdown.segments[s]);
            if (after[s].colour != shown.colour)
                study_.recipe.setEntry(kColours, shown.code, hexColour(after[s].colour));
        }
    }

    const Table& source_;
    const RunContext& context_;
    const StudyOptions& options_;
    Settings askedRecipe_;
    /// Some stage uses another solution of the previous study's members.
    bool otherSolution_ = false;
    Study study_;
    /// The study's own, which lets go of its lines at the end.
    std::shared_ptr<Customers> customers_;
    Plan plan_;
    std::vector<StagePlan> stages_;
    Placement placement_;
    /// The previous study, if its fits hold for these customers.
    const Study* reusable_ = nullptr;
    std::optional<Table> likeCustomers_;
};

}  // namespace

Study runStudy(const Table& source, const Settings& recipe, const RunContext& context, const StudyOptions& options) {
    return StudyRun(source, recipe, context, options).run();
}

bool sameClusterings(const Settings& a, const Settings& b) {
    return without(a, paramsAfterFit()) == without(b, paramsAfterFit());
}

bool Study::isNew(const std::string& code) const {
    return std::ranges::any_of(
        newCodes, [&](const std::string& other) { return code == other || code.starts_with(other + "."); });
}

PastFit Study::past() const {
    return {preset, preparation, stages[0].model.encoder.inputs.size(), customers->coverage.asOf};
}

Names Study::scoredColumns() const {
    Names columns = features;
    for (const RuleSegment& rule : rules) {
        for (const std::string& name : parseFormula(rule.formula).columns()) {
            if (std::ranges::count(columns, name) == 0) columns.push_back(name);
        }
    }
    return columns;
}

Placement Study::place(const Table& table, const Rows& kept, const RunContext& context) const {
    Placement placed(table.rowCount(), kept);
    for (const Stage& stage : stages) placed.apply(stage.model, table, context);
    placed.apply(rules, table);
    placed.settle(placement->codes);
    return placed;
}

const Stage* Study::stageDividing(const std::string& code) const {
    const auto found = std::ranges::find(stages, code, [](const Stage& stage) { return stage.model.parent; });
    return found == stages.end() ? nullptr : &*found;
}

Segment Study::segmentOfCluster(const Stage& stage, int cluster) const {
    return edited(*std::ranges::find(stage.breakdown.segments, stage.model.codes[cluster], &Segment::code));
}

Segment Study::edited(Segment segment) const {
    // A name that was typed for a segment lives on in its parts.
    for (std::string code = parentOfCode(segment.code); !code.empty(); code = parentOfCode(code)) {
        const std::string typed = recipe.entry(kNames, code);
        if (typed.empty()) continue;
        segment.wording.name = typed + ": " + uncapitalised(segment.wording.name);
        break;
    }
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
