#include "core/recipe/recipe.h"
#include "core/views/segment_views.h"
#include "ui/explore/explore_tab.h"
#include "ui/plots/block_widgets.h"
#include "ui/plots/figure_view.h"
#include "ui/widgets/grid_view.h"

namespace tessera {
namespace {

/// The segments side by side, in charts.
class CompareTab : public ExploreTab {
public:
    CompareTab(Session& shown, const QComboBox& level) : ExploreTab(shown, level, {&Session::selectionChanged}) {}

private:
    QWidget* build() override {
        constexpr int kChartHeight = 410;
        table_ = new GridView("segmentTable");
        table_->onPick = [this](int place) { selectCode(breakdown().segments[place].code); };
        radar_->onPick = [this](int place) { selectCode(radarBreakdown().segments[place].code); };
        secondRadar_->onPick = [this](int place) { selectCode(stage().breakdown.segments[place].code); };
        axes_ = recipeForm({&kRadarAxes});
        return scrolling(column({{row({{radar_->atLeast(kChartHeight), 1}, {secondRadar_, 1}}), 1},
                                 card({table_}),
                                 shares_,
                                 row({{axes_, 1}, {new QWidget, 1}})}));
    }

    /// Of all segments in several stages, each stage has its own radar, since their features differ.
    bool showsTwoStages() const {
        return &breakdown() == &session.study()->breakdown && session.study()->stages.size() > 1;
    }
    const Breakdown& radarBreakdown() const {
        return showsTwoStages() ? session.study()->stages[0].breakdown : breakdown();
    }

    Figure radarOf(const Breakdown& of) const { return radarFigure(*session.study(), of, chosenIn(of), false); }

    void refresh() override {
        const Study& study = *session.study();
        Figure first = radarOf(radarBreakdown());
        Figure second = showsTwoStages() ? radarOf(stage().breakdown) : sharesFigure(study, breakdown());
        if (showsTwoStages()) std::tie(first.title, second.title) = std::pair(study.stages[0].title, stage().title);
        radar_->setFigure(std::move(first));
        secondRadar_->setFigure(std::move(second));
        refill(*shares_, showsTwoStages() ? widgetsFor({sharesFigure(study, breakdown())}) : std::vector<Piece>());
        table_->setGrid(segmentsGrid(study, breakdown()));
        table_->fitHeight();
        table_->selectId(chosenIn(breakdown()));
        Names columns = study.features;
        columns.insert(columns.end(), study.described.begin(), study.described.end());
        axes_->setSettings(session.recipe(), columns);
    }

    QWidget* shares_ = held(new QWidget);
    FigureView* radar_ = held(new FigureView("radar"));
    FigureView* secondRadar_ = held(new FigureView("besideRadar"));
    GridView* table_ = nullptr;
    SettingsForm* axes_ = nullptr;
};

}  // namespace

Page* compareTab(Session& session, const QComboBox& level) { return new CompareTab(session, level); }

}  // namespace tessera
