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

Page* profileTab(Session& session, const QComboBox& level) { return new ProfileTab(session, level); }

}  // namespace tessera
