#include <QPushButton>

#include "core/recipe/recipe.h"
#include "core/views/findings.h"
#include "core/views/order_views.h"
#include "core/views/record_views.h"
#include "core/views/segment_views.h"
#include "ui/explore/explore_tab.h"
#include "ui/explore/outcome_panel.h"
#include "ui/plots/block_widgets.h"
#include "ui/plots/figure_view.h"
#include "ui/widgets/grid_view.h"

namespace tessera {
namespace {

class OverviewTab : public ExploreTab {
public:
    OverviewTab(Session& shown, const QComboBox& level) : ExploreTab(shown, level, {&Session::selectionChanged}) {}

private:
    QWidget* build() override {
        table_ = new GridView("segmentTable");
        table_->onPick = [this](int place) { selectCode(breakdown().segments[place].code); };
        actions_ = new GridView("actions");
        actions_->onPick = table_->onPick;
        for (GridView* view : {table_, actions_}) view->setFrameShape(QFrame::NoFrame);
        radar_->onPick = [this](int place) { selectCode(radarBreakdown().segments[place].code); };
        secondRadar_->onPick = [this](int place) { selectCode(stage().breakdown.segments[place].code); };
        QWidget* charts = row({{radar_, 1}, {secondRadar_, 1}});
        charts->setMinimumHeight(400);
        axes_ = recipeForm({&kRadarAxes});
        outcome_ = new OutcomePanel([this] { invalidate(); },
                                    [this](int place) { selectCode(breakdown().segments[place].code); });
        return scrolling(column({facts_,
                                 card({label(say("What to do"), "heading"), actions_}),
                                 outcome_,
                                 outlook_,
                                 head_,
                                 {charts, 1},
                                 row({{axes_, 1}, {new QWidget, 1}}),
                                 card({table_}),
                                 shares_}));
    }

    /// Of all segments in several stages, each stage has its own radar, since their features differ.
    bool showsTwoStages() const {
        return &breakdown() == &session.study()->breakdown && session.study()->stages.size() > 1;
    }
    const Breakdown& radarBreakdown() const {
        return showsTwoStages() ? session.study()->stages[0].breakdown : breakdown();
    }

    /// The place in a breakdown of the segment that is selected, or that it lies within; negative for none.
    int chosenIn(const Breakdown& of) const {
        if (session.selection().segment < 0) return -1;
        const std::string& code = session.study()->placement->codes[session.selection().segment];
        const auto found = std::ranges::find_if(of.segments, [&](const Segment& segment) {
            return code == segment.code || code.starts_with(segment.code + ".");
        });
        return found == of.segments.end() ? -1 : toInt(found - of.segments.begin());
    }

    Figure radarOf(const Breakdown& of) const { return radarFigure(*session.study(), of, chosenIn(of), false); }

    void refresh() override {
        const Study& study = *session.study();
        std::vector<ReportBlock> blocks = blocksOf(verdicts(study));
        blocks.insert(blocks.begin(), readingParagraph(study));
        std::vector<Piece> findings = widgetsFor(blocksOf(findingsOf(study)));
        findings.insert(findings.begin(), label(say("Findings"), "heading"));
        refill(*facts_, {widgetsFor({headlineFacts(study)})[0], card(findings)});
        actions_->setGrid(actionsGrid(study, breakdown()));
        actions_->fitHeight();
        actions_->selectId(chosenIn(breakdown()));
        outlook_->setVisible(study.orders != nullptr);
        if (study.orders) {
            QPushButton* lapsing = button(say("List those about to lapse"), "listLapsing",
                                          [this] { session.showCustomers(aboutToLapse(*session.study()->customers)); });
            lapsing->setEnabled(study.hasData());
            refill(*outlook_, {widgetsFor({outlookGrid(study)})[0], row({lapsing, {}})});
        }
        outcome_->display(study, breakdown(), chosenIn(breakdown()));
        refill(*head_, widgetsFor(blocks));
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

    OutcomePanel* outcome_ = nullptr;
    QWidget* outlook_ = held(new QWidget);
    QWidget* facts_ = held(new QWidget);
    QWidget* head_ = held(new QWidget);
    QWidget* shares_ = held(new QWidget);
    FigureView* radar_ = held(new FigureView("radar"));
    FigureView* secondRadar_ = held(new FigureView("besideRadar"));
    GridView* actions_ = nullptr;
    GridView* table_ = nullptr;
    SettingsForm* axes_ = nullptr;
};

}  // namespace

Page* overviewTab(Session& session, const QComboBox& level) { return new OverviewTab(session, level); }

}  // namespace tessera
