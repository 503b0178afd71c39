#include "core/views/customer_views.h"
#include "core/views/segment_views.h"
#include "ui/pages/explore_tab.h"
#include "ui/plots/figure_view.h"
#include "ui/widgets/table_views.h"

namespace tessera {
namespace {

template <class Blocks>
std::vector<ReportBlock> asBlocks(const Blocks& blocks) {
    return {blocks.begin(), blocks.end()};
}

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
        std::vector<ReportBlock> blocks = asBlocks(verdicts(study));
        blocks.insert(blocks.begin(), headlineFacts(study));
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

class SegmentTab : public ExploreTab {
public:
    SegmentTab(Session& shown, const QComboBox& level) : ExploreTab(shown, level, {&Session::selectionChanged}) {}

private:
    QWidget* build() override { return scrolling(body_); }

    void refresh() override {
        const Study& study = *session.study();
        const int place = std::max(0, session.selection().segment);
        const Segment segment = study.segments()[place];
        std::vector<Piece> words = widgetsFor(asBlocks(segmentParagraphs(segment)));
        words.insert(words.begin(), label(qt(titleOf(segment)), "title"));
        const auto parts = widgetsFor({radarFigure(study, study.breakdown, place),
                                       traitsGrid(study.breakdown, place, 10), typicalMembersGrid(study, place)});
        refill(*body_, {card(words), row({{parts[0].widget, 7}, {parts[1].widget, 9}}), parts[2], {}});
    }

    QWidget* body_ = held(new QWidget);
};

class ProfileTab : public ExploreTab {
public:
    ProfileTab(Session& shown, const QComboBox& level) : ExploreTab(shown, level) {}

private:
    QWidget* build() override {
        statistic_ =
            comboBox(say("What the table shows"), "statistic",
                     {say("Typical values"), say("Averages"), say("Index (all = 100)")}, [this] { invalidate(); });
        table_ = new GridView("profile");
        return column({row({statistic_, {caption_, 1}}), {table_, 1}});
    }

    void refresh() override {
        Grid grid = profileGrid(*session.study(), breakdown(), static_cast<Statistic>(statistic_->currentIndex()));
        caption_->setText(qt(grid.caption));
        table_->setGrid(std::move(grid));
    }

    QLabel* caption_ = held(label({}, "muted"));
    QComboBox* statistic_ = nullptr;
    GridView* table_ = nullptr;
};

}  // namespace

Page* overviewTab(Session& session, const QComboBox& level) { return new OverviewTab(session, level); }
Page* segmentTab(Session& session, const QComboBox& level) { return new SegmentTab(session, level); }
Page* profileTab(Session& session, const QComboBox& level) { return new ProfileTab(session, level); }

}  // namespace tessera
