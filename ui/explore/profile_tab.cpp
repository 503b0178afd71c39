#include "core/views/input_views.h"
#include "core/views/segment_views.h"
#include "ui/explore/explore_tab.h"
#include "ui/widgets/grid_view.h"

namespace tessera {
namespace {

class ProfileTab : public ExploreTab {
public:
    ProfileTab(Session& shown, const QComboBox& level) : ExploreTab(shown, level) {}

private:
    QWidget* build() override {
        statistic_ = comboBox(say("What the table shows"), "statistic",
                              {say("Typical values"), say("Averages"), say("Index (all = 100)"),
                               say("Standardised centres"), say("Formulas and weights")},
                              [this] { invalidate(); });
        table_ = new GridView("profile");
        return column({row({statistic_, {caption_, 1}}), {table_, 1}});
    }

    void refresh() override {
        const Study& study = *session.study();
        constexpr int kCentres = toInt(Statistic::Indexed) + 1;
        const int shown = statistic_->currentIndex();
        Grid grid = shown < kCentres    ? profileGrid(study, breakdown(), static_cast<Statistic>(shown))
                    : shown == kCentres ? centresGrid(study, stage())
                                        : formulasGrid(study, stage());
        caption_->setText(qt(shown < kCentres ? grid.caption : grid.title + ". " + grid.caption));
        table_->setGrid(std::move(grid));
    }

    QLabel* caption_ = held(label({}, "muted"));
    QComboBox* statistic_ = nullptr;
    GridView* table_ = nullptr;
};

}  // namespace

Page* profileTab(Session& session, const QComboBox& level) { return new ProfileTab(session, level); }

}  // namespace tessera
