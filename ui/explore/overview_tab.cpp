#include "core/views/record_views.h"
#include "core/views/segment_views.h"
#include "ui/explore/explore_tab.h"
#include "ui/plots/block_widgets.h"
#include "ui/plots/figure_view.h"
#include "ui/widgets/grid_view.h"

namespace tessera {
namespace {

class OverviewTab : public ExploreTab {
public:
    OverviewTab(Session& shown, const QComboBox& level) : ExploreTab(shown, level) {}

private:
    QWidget* build() override {
        table_ = new GridView("segmentTable");
        table_->onPick = [this](int place) { selectCode(breakdown().segments[place].code); };
        table_->setFrameShape(QFrame::NoFrame);
        radar_->onPick = [this](int place) { selectCode(radarBreakdown().segments[place].code); };
        secondRadar_->onPick = [this](int place) { selectCode(stage().breakdown.segments[place].code); };
        QWidget* charts = row({{radar_, 1}, {secondRadar_, 1}});
        charts->setMinimumHeight(400);
        return scrolling(column({head_, {charts, 1}, card({table_}), shares_}));
    }

    /// Of all segments in several stages, each stage has its own radar, since their features differ.
    bool showsTwoStages() const {
        return &breakdown() == &session.study()->breakdown && session.study()->stages.size() > 1;
    }
    const Breakdown& radarBreakdown() const {
        return showsTwoStages() ? session.study()->stages[0].breakdown : breakdown();
    }

    void refresh() override {
        const Study& study = *session.study();
        std::vector<ReportBlock> blocks = blocksOf(verdicts(study));
        blocks.insert(blocks.begin(), {headlineFacts(study), readingParagraph(study)});
        refill(*head_, widgetsFor(blocks));
        Figure first = radarFigure(study, radarBreakdown());
        Figure second = showsTwoStages() ? radarFigure(study, stage().breakdown) : sharesFigure(study, breakdown());
        if (showsTwoStages()) std::tie(first.title, second.title) = std::pair(study.stages[0].title, stage().title);
        radar_->setFigure(std::move(first));
        secondRadar_->setFigure(std::move(second));
        refill(*shares_, showsTwoStages() ? widgetsFor({sharesFigure(study, breakdown())}) : std::vector<Piece>());
        table_->setGrid(segmentsGrid(study, breakdown()));
        table_->fitHeight();
    }

    QWidget* head_ = held(new QWidget);
    QWidget* shares_ = held(new QWidget);
    FigureView* radar_ = held(new FigureView("radar"));
    FigureView* secondRadar_ = held(new FigureView("besideRadar"));
    GridView* table_ = nullptr;
};

}  // namespace

Page* overviewTab(Session& session, const QComboBox& level) { return new OverviewTab(session, level); }

}  // namespace tessera
