#include "core/views/time_views.h"
#include "ui/explore/explore_tab.h"
#include "ui/plots/block_widgets.h"
#include "ui/plots/figure_view.h"

namespace tessera {
namespace {

class TimeTab : public ExploreTab {
public:
    TimeTab(Session& shown, const QComboBox& level) : ExploreTab(shown, level) {}

private:
    QString obstacle() const override {
        const auto study = session.study();
        return study && study->orders && !study->orders->timeline.moments.empty()
                   ? QString()
                   : say("This view needs two months of order lines or more.");
    }

    QWidget* build() override {
        constexpr int kChartHeight = 400;
        from_ = comboBox(say("Earlier day"), "movesFrom", {}, [this] { invalidate(); });
        to_ = comboBox(say("Later day"), "movesTo", {}, [this] { invalidate(); });
        moves_->onPick = [this](int id) {
            session.showCustomers(customersOfMove(*session.study(), from_->currentIndex(), to_->currentIndex(), id));
        };
        QWidget* lines = row({{sizes_, 1}, {spend_, 1}});
        for (FigureView* chart : {sizes_, spend_, moves_}) chart->atLeast(kChartHeight);
        return scrolling(column({row({label(say("From")),
                                      from_,
                                      label(say("to")),
                                      to_,
                                      {label(say("Click a flow to list its customers."), "muted"), 1}}),
                                 moves_, lines, tables_}));
    }

    void refresh() override {
        const Study& study = *session.study();
        Names days;
        for (const Timeline::Moment& moment : study.orders->timeline.moments) days.push_back(isoDate(moment.day));
        if (std::exchange(days_, days) != days) {
            for (QComboBox* box : {from_, to_}) setEntries(*box, choicesFrom(days));
            from_->setCurrentIndex(std::max(0, countOf(days) - 1 - kUsualStepsBack));
            to_->setCurrentIndex(countOf(days) - 1);
        }
        to_->setCurrentIndex(std::max(to_->currentIndex(), from_->currentIndex()));
        moves_->setFigure(movesFigure(study, from_->currentIndex(), to_->currentIndex()));
        sizes_->setFigure(sizesOverTime(study));
        spend_->setFigure(spendOverTime(study));
        refill(*tables_, widgetsFor({growthGrid(study), cohortGrid(study)}));
    }

    QComboBox* from_ = nullptr;
    QComboBox* to_ = nullptr;
    FigureView* moves_ = held(new FigureView("moves"));
    FigureView* sizes_ = held(new FigureView("sizesOverTime"));
    FigureView* spend_ = held(new FigureView("spendOverTime"));
    QWidget* tables_ = held(new QWidget);
    Names days_;
};

}  // namespace

Page* timeTab(Session& session, const QComboBox& level) { return new TimeTab(session, level); }

}  // namespace tessera
