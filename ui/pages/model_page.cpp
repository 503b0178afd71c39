#include <QAbstractItemView>

#include "core/ensemble/generate.h"
#include "core/recipe/plan.h"
#include "core/recipe/recipe.h"
#include "core/segment/strategies.h"
#include "core/views/front_views.h"
#include "core/views/goal_views.h"
#include "ui/pages/consensus_picker.h"
#include "ui/pages/page.h"
#include "ui/pages/pool_editor.h"
#include "ui/plots/figure_view.h"
#include "ui/widgets/notice_list.h"

namespace tessera {
namespace {

/// What the preparation hands to the ensemble.
struct Intake {
    std::string inputs;
    Index rows = 1;
};

Intake intakeOf(const Table& table, const Settings& recipe, const RunContext& context) {
    constexpr int kLongest = 400;
    const Prepared prepared = prepareStudy(table, recipe, context);
    Names labels;
    for (const std::string& input : prepared.plan.stages.back().inputs)
        labels.push_back(labelOf(input, prepared.plan.labels));
    return {shortened(join(labels), kLongest), std::max<Index>(1, prepared.customers.ledgers.back().used.count)};
}

/// The ensemble as it will run, from the inputs to the choice, and beside it the run as it happens.
class ModelPage : public Page {
public:
    explicit ModelPage(Session& shown)
        : Page(shown,
               {&Session::dataChanged, &Session::recipeChanged, &Session::problemsChanged, &Session::studyChanged}) {}

private:
    QString obstacle() const override { return needsData(); }

    /// Without those that the editors of the pool and the consensus stand for.
    static Params choiceParams(const std::vector<Strategy>& some) {
        Params params{&kMinShare, &kBaselines, &kSeed, &kPoolColumns};
        for (const Strategy& entry : some) appendNew(params, entry.params);
        for (const Clusterer& method : clusterers()) appendNew(params, method.params);
        std::erase_if(params, [](const Param* param) {
            return param == &consensusMethodsParam() || param == &poolMethodsParam() ||
                   std::ranges::count(poolParams(), param) > 0;
        });
        return params;
    }

    QWidget* build() override {
        strategy_ = recipeForm({&kGoal, &kGoalAim, &kSegmentCount, &kMostSegments, &strategyParam(), &kGoalKnown});
        choice_ = recipeForm(choiceParams(strategies()));
        pool_ = new PoolEditor([this](const MemberRows& rows, const QString& action) {
            session.setRecipe(withMemberRows(session.recipe(), rows), action);
        });
        consensus_ = new ConsensusPicker(
            [this](const Settings& changed, const QString& action) { session.setRecipe(changed, action); });
        QWidget* pipeline =
            column({card({preset_, help_, strategy_}),
                    card({label(say("1. Inputs"), "heading"), inputs_}),
                    card({row({{label(say("2. Base clusterings"), "heading"), 1}, templateBox()}), remark_, pool_}),
                    card({label(say("3. Consensus"), "heading"), consensus_}),
                    card({label(say("4. Choice"), "heading"), choice_}),
                    {}});
        followRuns();
        constexpr int kFrontHeight = 380;
        QWidget* results = scrolling(column({card({steps_}), front_->atLeast(kFrontHeight), membersPage(session), {}}));
        return column({notices_, {sideBySide("ensemble", scrolling(pipeline), results, 55, 45), 1}});
    }

    QWidget* templateBox() {
        QStringList entries{say("Start from a template…"), say("The usual for this study")};
        const auto own = entries.size();
        for (const PoolTemplate& entry : poolTemplates()) entries.append(qt(entry.label));
        templates_ = comboBox(say("Templates"), "template", entries, [this, own] {
            const int picked = templates_->currentIndex();
            const QString action = templates_->currentText();
            templates_->setCurrentIndex(0);
            if (picked == 0) return;
            const Settings plain = without(without(session.recipe(), poolParams()), {&poolMethodsParam()});
            session.setRecipe(withMemberRows(plain, picked < own ? MemberRows() : poolTemplates()[picked - own].rows),
                              action);
        });
        templates_->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
        templates_->setMinimumContentsLength(toInt(entries[0].size()));
        templates_->view()->setMinimumWidth(templates_->view()->sizeHintForColumn(0));
        return templates_;
    }

    void followRuns() {
        steps_->setObjectName("steps");
        connect(&session.jobs, &Jobs::progressed, this, [this](const QString& step) {
            if (!session.jobs.isRunning("run") || taken_.contains(step)) return;
            if (taken_.isEmpty()) front_->setMessage(say("The Pareto front will grow here."));
            steps_->setText((taken_.isEmpty() ? "" : "✓ " + taken_.join("\n✓ ") + "\n") + "▸ " + step + "…");
            taken_.append(step);
        });
        connect(&session.jobs, &Jobs::changed, this, [this] {
            if (!session.jobs.isRunning("run") && !std::exchange(taken_, {}).isEmpty()) invalidate();
        });
        // The search finds points far faster than they can be drawn.
        redraw_.setSingleShot(true);
        redraw_.setInterval(120);
        connect(&redraw_, &QTimer::timeout, this, [this] {
            if (isVisible() && session.jobs.isRunning("run")) front_->setFigure(growingFrontFigure(latest_));
        });
        connect(&session, &Session::frontGrew, this, [this](const std::vector<FrontPoint>& front) {
            latest_ = front;
            if (!redraw_.isActive() && !front.empty()) redraw_.start();
        });
    }

    void refresh() override {
        Notices notices = session.problems(Notice::Topic::Model);
        std::ranges::copy(session.problems(Notice::Topic::Result), std::back_inserter(notices));
        try {
            showPipeline();
        } catch (const InputError& error) {
            notices = {noticeOf(error, Notice::Topic::Model)};
        }
        const auto study = session.study();
        if (study)
            std::ranges::copy_if(study->notices, std::back_inserter(notices),
                                 [](const Notice& notice) { return notice.topic == Notice::Topic::Model; });
        notices_->setNotices(notices);
        findIntake();
        if (session.jobs.isRunning("run")) return;
        steps_->setText(say("The defaults suit most files. Press Run when you are ready."));
        if (study) {
            const Stage& stage = study->stages.back();
            front_->setFigure(
                (stage.hasGoalFront() ? goalFrontFigure : paretoFigure)(stage, stage.adoption->solution, {}, {}));
        } else {
            front_->setMessage(say("The Pareto front will grow here."));
        }
    }

    void showPipeline() {
        const Settings& recipe = session.recipe();
        const Preset& chosen = preset(recipe.text(presetParam()));
        preset_->setText(qt(translated(chosen.label)));
        strategy_->setSettings(recipe, columnNames());
        choice_->setSettings(recipe, columnNames());
        const StagePlan stage = emptyPlan(chosen, recipe).stages.back();
        const Strategy& used = strategy(stage.strategy);
        const Design design = used.design(
            {recipe, stage.k, static_cast<Seed>(recipe.integer(kSeed)), stage.asPrinted, {}, {}, stage.range},
            std::min<Index>(intake_.rows, recipe.integer(kSampleSize)));
        help_->setText(qt(translated(chosen.help) + " " + translated(used.help)));
        const bool own = recipe.isSet(kPoolMembers);
        remark_->setText(
            own ? say("Exactly these will run, each with one vote.")
                : say("{} Change a row, and the pool becomes exactly the rows shown.", design.remark).trimmed());
        consensus_->setRecipe(recipe, design.consensus, design.defaults);
        consensus_->setEnabled(!design.consensus.empty());
        choice_->setDefaults(design.defaults);
        choice_->showOnly(choiceParams({used}));
        pool_->setRows(own ? memberRowsOf(recipe) : design.members, only(recipe.over(design.defaults), methodParams()));
    }

    void findIntake() {
        Settings recipe = session.recipe();
        for (const Params& params : {paramsAfterFit(), methodParams(), choiceParams(strategies()),
                                     Params{&kSegmentCount, &kMostSegments, &kPoolMembers, &consensusMethodsParam()}})
            recipe = without(std::move(recipe), params);
        if (intakeData_.lock() == session.data() && intakeRecipe_ == recipe) return;
        std::tie(intakeData_, intakeRecipe_) = std::pair(session.data(), recipe);
        inputs_->setText("…");
        const auto onFailure = [this](const Notice& failure) { inputs_->setText(qt(failure.text)); };
        session.jobs.run(
            {"intake", this, false, onFailure},
            [data = session.data(), recipe](const RunContext& context) {
                return intakeOf(data->import.table, recipe, context);
            },
            [this](Intake intake) {
                inputs_->setText(say("{}. The Prepare page changes them.", intake.inputs));
                intake_ = std::move(intake);
                invalidate();
            });
    }

    NoticeList* notices_ = recipeNotices();
    QLabel* preset_ = held(label({}, "heading"));
    QLabel* help_ = held(label({}));
    QLabel* inputs_ = held(label({}));
    QLabel* remark_ = held(label({}, "muted"));
    QLabel* steps_ = held(label({}));
    FigureView* front_ = held(new FigureView("liveFront"));
    SettingsForm* strategy_ = nullptr;
    SettingsForm* choice_ = nullptr;
    PoolEditor* pool_ = nullptr;
    ConsensusPicker* consensus_ = nullptr;
    QComboBox* templates_ = nullptr;
    Intake intake_;
    std::weak_ptr<const LoadedData> intakeData_;
    Settings intakeRecipe_;
    QStringList taken_;
    std::vector<FrontPoint> latest_;
    QTimer redraw_;
};

}  // namespace

Page* modelPage(Session& session) { return (new ModelPage(session))->built(); }

}  // namespace tessera
