#include <QCheckBox>
#include <QHeaderView>
#include <QSpinBox>
#include <QTabWidget>

#include "core/study/edits.h"
#include "core/study/recipe.h"
#include "core/views/method_views.h"
#include "core/views/movement_views.h"
#include "core/views/segment_views.h"
#include "ui/pages/explore_tab.h"
#include "ui/plots/figure_view.h"
#include "ui/widgets/table_views.h"

namespace tessera {
namespace {

/// The choice shows at once from what the search knows; the other views follow when every customer is assigned.
class FrontTab : public ExploreTab {
public:
    FrontTab(Session& shown, const QComboBox& level) : ExploreTab(shown, level, {&Session::recipeChanged}) {}

private:
    int current() const { return solutionAskedOf(stage(), session.recipe()); }

    QWidget* build() override {
        front_->onPick = [this](int solution) { chooseSolution(solution); };
        front_->onStep = [this](int direction) {
            const Rows front = frontOf(stage());
            const auto at = std::ranges::find(front, current());
            if (!front.empty())
                chooseSolution(at == front.end()
                                   ? front[0]
                                   : front[std::clamp(toInt(at - front.begin()) + direction, 0, countOf(front) - 1)]);
        };
        about_->setObjectName("solution");
        QWidget* buttons =
            row({button(say("Pin this point"), "pin", [this] { pin(); }),
                 button(say("Recommended"), "recommended", [this] { chooseSolution(stage().fit->finding.chosen); })});
        QWidget* hint = label(say("Click a point to use it, or walk the front with the arrow keys. Scroll to zoom, "
                                  "drag to pan, and double-click to see all."),
                              "muted");
        return sideBySide("front", front_, column({card({about_, buttons, hint}), {flow_, 1}}), 58, 42);
    }

    void pin() {
        std::erase(pinned_, current());
        pinned_.push_back(current());
        if (pinned_.size() > 2) pinned_.erase(pinned_.begin());
        invalidate();
    }

    void refresh() override {
        if (std::exchange(pinnedIn_, stage().fit).lock() != stage().fit) pinned_.clear();
        front_->setFigure(paretoFigure(stage(), current(), pinned_));
        about_->setText(qt(describeSolution(stage(), current())));
        if (pinned_.size() < 2) {
            flow_->setMessage(pinned_.empty() ? say("Pin two points to see who moves between them.")
                                              : say("Now choose another point, and pin it too."));
        } else {
            flow_->setFigure(flowBetweenSolutions(*session.study(), stage(), pinned_[0], pinned_[1]));
        }
    }

    FigureView* front_ = held(new FigureView("front"));
    FigureView* flow_ = held(new FigureView("flow"));
    QLabel* about_ = held(label({}));
    Rows pinned_;
    std::weak_ptr<const StageFit> pinnedIn_;
};

class MethodsTab : public ExploreTab {
public:
    MethodsTab(Session& shown, const QComboBox& level) : ExploreTab(shown, level, {&Session::recipeChanged}) {}

private:
    QSpinBox* countBox(const QString& name, int value) {
        auto* box = new QSpinBox;
        box->setAccessibleName(name);
        box->setRange(2, limits::kClusters);
        box->setValue(value);
        connect(box, &QSpinBox::valueChanged, this, &Page::invalidate);
        return box;
    }

    QWidget* build() override {
        metrics_ = new GridView("metrics");
        metrics_->onPick = [this](int solution) { chooseSolution(solution); };
        everything_ = new QCheckBox(say("Every solution"));
        connect(everything_, &QCheckBox::toggled, this, &Page::invalidate);
        QStringList names;
        for (const Metric metric :
             {Metric::Silhouette, Metric::CalinskiHarabasz, Metric::DaviesBouldin, Metric::Agreement})
            names.append(qt(metricName(metric)));
        metric_ = comboBox(say("Measure"), "metric", names, [this] { invalidate(); });
        byK_ = new GridView("byK");
        minK_ = countBox(say("Fewest segments"), 2);
        maxK_ = countBox(say("Most segments"), 10);
        views_ = new QTabWidget;
        views_->setObjectName("methodViews");
        views_->setAccessibleName(say("Views of the methods"));
        for (const auto& [title, view] :
             {std::pair(say("Scores"), column({row({{caption_, 1}, everything_}), {metrics_, 1}})),
              {say("Chart"), column({row({metric_, {}}), {bars_, 1}})},
              {say("By number of segments"), column({row({{byKCaption_, 1}, minK_, maxK_}), {byK_, 1}})},
              {say("Why this number"), scrolling(why_)},
              {say("Weights, mapping and sample"), scrolling(more_)}}) {
            view->setContentsMargins(8, 8, 8, 8);
            views_->addTab(view, title);
        }
        connect(views_, &QTabWidget::currentChanged, this, &Page::invalidate);
        return column({head_, {views_, 1}});
    }

    static std::vector<Piece> inPairs(const std::vector<ReportBlock>& blocks) {
        const auto widgets = widgetsFor(blocks);
        std::vector<Piece> rows;
        for (std::size_t i = 0; i < widgets.size(); i += 2)
            rows.emplace_back(
                row({{widgets[i].widget, 1}, {i + 1 < widgets.size() ? widgets[i + 1].widget : new QWidget, 1}}));
        rows.emplace_back();
        return rows;
    }

    void refresh() override {
        const Study& study = *session.study();
        const int current = solutionAskedOf(stage(), session.recipe());
        std::vector<ReportBlock> blocks;
        std::ranges::copy(methodParagraphs(stage()), std::back_inserter(blocks));
        std::ranges::copy(stage().adoption->notices, std::back_inserter(blocks));
        refill(*head_, widgetsFor(std::exchange(blocks, {})));
        const int view = views_->currentIndex();
        if (view == 0) {
            Grid grid = metricsGrid(stage(), current, everything_->isChecked());
            caption_->setText(qt(grid.caption) + " " + say("Click a row to use it."));
            metrics_->setGrid(std::move(grid));
            if (metrics_->hasFocus()) metrics_->selectId(current);
        } else if (view == 1) {
            bars_->setFigure(comparisonFigure(stage(), current, static_cast<Metric>(metric_->currentIndex())));
        } else if (view == 2) {
            Grid grid = methodByKGrid(stage(), minK_->value(), maxK_->value());
            byKCaption_->setText(qt(grid.caption));
            byK_->setGrid(std::move(grid));
        } else if (view == 3) {
            std::ranges::copy(whyThisKFigures(study, stage()), std::back_inserter(blocks));
            refill(*why_,
                   blocks.empty()
                       ? std::vector<Piece>{label(say("The number of segments was given, not chosen."), "muted"), {}}
                       : inPairs(blocks));
        } else {
            blocks = {weightsFigure(study, stage()), mappingGrid(stage())};
            const auto& fits = stage().fit->sampleFit;
            if (!fits.empty()) blocks.emplace_back(sampleGrid(fits));
            for (const SampleFit& fit : fits | std::views::take(11)) blocks.emplace_back(sampleFigure(fit));
            refill(*more_, inPairs(blocks));
        }
    }

    QWidget* head_ = held(new QWidget);
    QWidget* why_ = held(new QWidget);
    QWidget* more_ = held(new QWidget);
    QLabel* caption_ = held(label({}, "muted"));
    QLabel* byKCaption_ = held(label({}, "muted"));
    FigureView* bars_ = held(new FigureView("comparison"));
    QTabWidget* views_ = nullptr;
    GridView* metrics_ = nullptr;
    GridView* byK_ = nullptr;
    QCheckBox* everything_ = nullptr;
    QComboBox* metric_ = nullptr;
    QSpinBox* minK_ = nullptr;
    QSpinBox* maxK_ = nullptr;
};

class HistoryTab : public ExploreTab {
public:
    HistoryTab(Session& shown, const QComboBox& level) : ExploreTab(shown, level) {}

private:
    QWidget* build() override {
        runs_ = new GridView("runs");
        runs_->onPick = [this](int place) { session.showRun(place); };
        other_ = comboBox(say("Run to compare with"), "compare", {}, [this] { invalidate(); });
        QWidget* below = column({row({label(say("Compare with")), other_, {}}), {flow_, 1}});
        return sideBySide("history",
                          column({label(say("Click a run to show it, with its settings."), "muted"), {runs_, 1}}),
                          below, 38, 62, Qt::Vertical);
    }

    void refresh() override {
        const Project& project = session.project();
        Grid grid{
            phrase("Runs"),
            {},
            {{phrase("Run")}, {phrase("Segments")}, {phrase("Silhouette")}, {phrase("Verdict")}, {phrase("Settings")}}};
        std::vector<Choice> others;
        for (int place = 0; place < countOf(project.runs); ++place) {
            const Study& study = *project.runs[place].study;
            Names settings;
            for (const Grid::Row& setting : settingsGrid(study.recipe).rows)
                settings.push_back(setting.cells[1].text + " = " + setting.cells[2].text);
            grid.rows.push_back(
                {{Cell::number(project.runs[place].number), Cell::number(toReal(study.breakdown.segments.size())),
                  Cell::number(study.stages.back().adoption->shown.quality.silhouette, Cell::Format::Score),
                  Cell::words(headlineFacts(study).facts.back().value), Cell::words(join(settings, "; "))},
                 place,
                 place == project.current});
            if (place != project.current)
                others.insert(others.begin(), {std::to_string(place), phrase("Run {}", project.runs[place].number)});
        }
        runs_->setGrid(std::move(grid));
        runs_->horizontalHeader()->setStretchLastSection(true);
        if (runs_->hasFocus()) runs_->selectId(project.current);
        setEntries(*other_, others);
        if (others.empty()) {
            session.jobs.cancel("compare");
            flow_->setMessage(say("Change a setting and run again to compare two runs."));
            return;
        }
        const auto compare = [from = project.runs[std::stoi(currentKey(*other_))],
                              to = project.runs[project.current]](const RunContext&) {
            return flowBetweenStudies(*from.study, phrase("Run {}", from.number), *to.study,
                                      phrase("Run {}", to.number));
        };
        session.jobs.run({"compare", this}, compare, [this](Figure figure) { flow_->setFigure(std::move(figure)); });
    }

    GridView* runs_ = nullptr;
    QComboBox* other_ = nullptr;
    FigureView* flow_ = held(new FigureView("runFlow"));
};

}  // namespace

Page* frontTab(Session& session, const QComboBox& level) { return new FrontTab(session, level); }
Page* methodsTab(Session& session, const QComboBox& level) { return new MethodsTab(session, level); }
Page* historyTab(Session& session, const QComboBox& level) { return new HistoryTab(session, level); }

}  // namespace tessera
