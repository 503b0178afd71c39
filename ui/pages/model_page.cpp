#include "core/recipe/recipe.h"
#include "core/segment/finding.h"
#include "core/views/front_views.h"
#include "core/views/method_views.h"
#include "ui/pages/page.h"
#include "ui/plots/figure_view.h"
#include "ui/widgets/notice_list.h"

namespace tessera {
namespace {

/// The settings of the clustering, and the run as it happens.
class ModelPage : public Page {
public:
    explicit ModelPage(Session& shown)
        : Page(shown,
               {&Session::dataChanged, &Session::recipeChanged, &Session::problemsChanged, &Session::studyChanged}) {}

private:
    QString obstacle() const override { return needsData(); }

    static Params paramsFor(const std::vector<Strategy>& some) {
        Params params{&kSegmentCount, &strategyParam()};
        for (const Strategy& entry : some) appendNew(params, entry.params);
        appendNew(params, {&kBaselines, &kSeed, &kPoolColumns});
        appendNew(params, methodParams());
        return params;
    }

    QWidget* build() override {
        form_ = recipeForm(paramsFor(strategies()));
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
        return column({notices_,
                       {sideBySide("model", scrolling(column({card({preset_, help_, form_}), {}})),
                                   column({card({steps_}), {front_, 1}}), 45, 55),
                        1}});
    }

    void refresh() override {
        const Preset& chosen = preset(session.recipe().text(presetParam()));
        const std::string asked = session.recipe().text(strategyParam());
        const Strategy& used = strategy(asked == "preset" ? chosen.stages().back().strategy : asked);
        preset_->setText(qt(translated(chosen.label)));
        help_->setText(qt(translated(chosen.help) + " " + translated(used.help)));
        form_->setSettings(session.recipe(), columnNames());
        form_->showOnly(paramsFor({used}));
        Notices notices = session.problems(Notice::Topic::Model);
        const auto study = session.study();
        if (study)
            std::ranges::copy_if(study->notices, std::back_inserter(notices),
                                 [](const Notice& notice) { return notice.topic == Notice::Topic::Model; });
        notices_->setNotices(notices);
        if (session.jobs.isRunning("run")) return;
        steps_->setText(say("The defaults suit most files. Press Run when you are ready."));
        if (study) {
            front_->setFigure(paretoFigure(study->stages.back(), study->stages.back().adoption->solution));
        } else {
            front_->setMessage(say("The Pareto front will grow here."));
        }
    }

    NoticeList* notices_ = recipeNotices();
    QLabel* preset_ = held(label({}, "heading"));
    QLabel* help_ = held(label({}));
    QLabel* steps_ = held(label({}));
    FigureView* front_ = held(new FigureView("liveFront"));
    SettingsForm* form_ = nullptr;
    QStringList taken_;
    std::vector<FrontPoint> latest_;
    QTimer redraw_;
};

}  // namespace

Page* modelPage(Session& session) { return (new ModelPage(session))->built(); }

}  // namespace tessera
