#include <QCheckBox>
#include <QSpinBox>
#include <ranges>

#include "core/base/limits.h"
#include "core/study/edits.h"
#include "core/views/count_views.h"
#include "core/views/method_views.h"
#include "core/views/record_views.h"
#include "ui/explore/explore_tab.h"
#include "ui/plots/block_widgets.h"
#include "ui/plots/figure_view.h"
#include "ui/widgets/grid_view.h"
#include "ui/widgets/view_chooser.h"

namespace tessera {
namespace {

class MethodsTab : public ExploreTab {
public:
    MethodsTab(Session& shown, const QComboBox& level)
        : ExploreTab(shown, level, {&Session::recipeChanged}), diagnostics_(held(diagnosticsPage(shown, level))) {}

private:
    QSpinBox* countBox(const QString& name, int value) {
        QSpinBox* box = numberBox(name, 2, limits::kClusters);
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
        QWidget* guide = card(widgetsFor(blocksOf(metricParagraphs())));
        splits_->onPick = [this](int solution) { chooseSolution(solution); };
        constexpr int kSplitsHeight = 380;
        views_ = new ViewChooser(
            "methodViews",
            {{say("Scores"),
              scrolling(column({head_, card({row({{caption_, 1}, everything_}), metrics_}), guide, {}}))},
             {say("Scores as a chart"), column({row({metric_, {}}), {bars_, 1}})},
             {say("By number of segments"), column({row({{byKCaption_, 1}, minK_, maxK_}), {byK_, 1}})},
             {say("Why this number"), scrolling(column({splits_->atLeast(kSplitsHeight), why_}))},
             {say("Weights, mapping and sample"), scrolling(more_)},
             {say("Silhouettes and self-organising map"), diagnostics_}},
            [this] { invalidate(); });
        return views_;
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

    /// A large study measures only those of its main comparison, and leaves the rest until they are looked at.
    void measureSilhouettes(const Grid& shown) {
        Rows lacking;
        for (const Grid::Row& row : shown.rows) {
            if (std::isnan(stage().solution(row.id).quality.silhouette) && !silhouettes_.contains(row.id))
                lacking.push_back(row.id);
        }
        if (lacking.empty() || !session.study()->hasData()) return;
        const auto work = [fit = stage().fit, customers = session.study()->customers,
                           lacking](const RunContext& context) {
            return silhouettesOf(*fit, lacking, customers->table, context);
        };
        session.jobs.run({"silhouettes", this}, work,
                         [this, fit = stage().fit, lacking](const std::vector<double>& values) {
                             for (std::size_t i = 0; i < lacking.size() && measuredIn_.lock() == fit; ++i)
                                 silhouettes_[lacking[i]] = values[i];
                             invalidate();
                         });
    }

    void refresh() override {
        const Study& study = *session.study();
        const int current = solutionAskedOf(stage(), session.recipe());
        std::vector<ReportBlock> blocks;
        std::ranges::copy(methodParagraphs(stage()), std::back_inserter(blocks));
        std::ranges::copy(stage().adoption->notices, std::back_inserter(blocks));
        refill(*head_, {card(widgetsFor(std::exchange(blocks, {})))});
        const int view = views_->current();
        if (view == 0) {
            if (std::exchange(measuredIn_, stage().fit).lock() != stage().fit) silhouettes_.clear();
            Grid grid = metricsGrid(stage(), current, everything_->isChecked(), silhouettes_);
            measureSilhouettes(grid);
            caption_->setText(qt(grid.caption) + " " + say("Click a row to use it."));
            metrics_->setGrid(std::move(grid));
            metrics_->fitHeight();
            if (metrics_->hasFocus()) metrics_->selectId(current);
        } else if (view == 1) {
            bars_->setFigure(comparisonFigure(stage(), current, static_cast<Metric>(metric_->currentIndex())));
        } else if (view == 2) {
            Grid grid = methodByKGrid(stage(), minK_->value(), maxK_->value());
            byKCaption_->setText(qt(grid.caption));
            byK_->setGrid(std::move(grid));
        } else if (view == 3) {
            auto splits = splitsFigure(stage(), current);
            splits_->setVisible(splits.has_value());
            if (splits) splits->caption += " " + phrase("Click a column to use it.");
            if (splits) splits_->setFigure(std::move(*splits));
            std::ranges::copy(whyThisKFigures(study, stage()), std::back_inserter(blocks));
            refill(*why_,
                   blocks.empty()
                       ? std::vector<Piece>{label(say("The number of segments was given, not chosen."), "muted"), {}}
                       : inPairs(blocks));
        } else if (view == 4) {
            blocks = {weightsFigure(study, stage()), mappingGrid(stage())};
            const auto& fits = stage().fit->sampleFit;
            if (!fits.empty()) blocks.emplace_back(sampleGrid(fits));
            for (const SampleFit& fit : fits | std::views::take(11)) blocks.emplace_back(sampleFigure(fit));
            refill(*more_, inPairs(blocks));
        }
    }

    Page* diagnostics_;
    QWidget* head_ = held(new QWidget);
    QWidget* why_ = held(new QWidget);
    QWidget* more_ = held(new QWidget);
    QLabel* caption_ = held(label({}, "muted"));
    QLabel* byKCaption_ = held(label({}, "muted"));
    FigureView* splits_ = held(new FigureView("splits"));
    FigureView* bars_ = held(new FigureView("comparison"));
    ViewChooser* views_ = nullptr;
    GridView* metrics_ = nullptr;
    GridView* byK_ = nullptr;
    QCheckBox* everything_ = nullptr;
    QComboBox* metric_ = nullptr;
    QSpinBox* minK_ = nullptr;
    QSpinBox* maxK_ = nullptr;
    std::map<int, double> silhouettes_;
    std::weak_ptr<const StageFit> measuredIn_;
};

}  // namespace

Page* methodsTab(Session& session, const QComboBox& level) { return new MethodsTab(session, level); }

}  // namespace tessera
