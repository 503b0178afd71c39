#include <QSpinBox>

#include "core/recipe/recipe.h"
#include "core/study/edits.h"
#include "core/views/front_views.h"
#include "core/views/goal_views.h"
#include "core/views/method_views.h"
#include "core/views/movement_views.h"
#include "core/views/segment_views.h"
#include "ui/explore/explore_tab.h"
#include "ui/plots/figure_view.h"
#include "ui/widgets/grid_view.h"
#include "ui/widgets/view_chooser.h"

namespace tessera {
namespace {

/// The choice shows at once from what the search knows; the other views follow when every customer is assigned.
class FrontTab : public ExploreTab {
public:
    FrontTab(Session& shown, const QComboBox& level) : ExploreTab(shown, level, {&Session::recipeChanged}) {}

private:
    /// A solution, with the study that it gave, so that its segments keep their sizes and names when it is not in use.
    struct Pin {
        int solution = 0;
        std::shared_ptr<const Study> study;
    };

    int current() const { return solutionAskedOf(stage(), session.recipe()); }
    CountRange range() const { return {fewest_->value(), most_->value()}; }

    bool showsGoal() const { return stage().hasGoalFront() && axes_->currentIndex() == 0; }

    QWidget* build() override {
        front_->onPick = [this](int solution) {
            stepsBeforePick_ = session.undoStack.index();
            chooseSolution(solution);
        };
        front_->onRetract = [this] { session.undoStack.setIndex(stepsBeforePick_); };
        front_->onStep = [this](int direction) { step(direction); };
        about_->setObjectName("solution");
        why_->setObjectName("recommendation");
        pin_ = button(say("Pin this point"), "pin", [this] { pin(); });
        QWidget* buttons = row(
            {pin_, button(say("Recommended"), "recommended", [this] { chooseSolution(stage().fit->finding.chosen); })});
        profiles_ = new GridView("pinnedProfiles");
        profiles_->setAccessibleName(say("Profiles compared"));
        ways_ = new GridView("ways");
        ways_->setAccessibleName(say("Other ways"));
        ways_->onPick = [this](int solution) { chooseSolution(solution); };
        pinned_ = new ViewChooser("pinned", {{say("Who moves between the pinned points"), flow_},
                                             {say("Profiles of the pinned points"), profiles_},
                                             {say("Other ways"), ways_}});
        constexpr int kLeastComparison = 280;
        pinned_->setMinimumHeight(kLeastComparison);
        return column(
            {toolbar(),
             {sideBySide("front", front_, scrolling(column({card({about_, why_, buttons}), {pinned_, 1}})), 58, 42),
              1}});
    }

    QWidget* toolbar() {
        fewest_ = numberBox(say("Fewest segments shown"), 2, limits::kClusters);
        most_ = numberBox(say("Most segments shown"), 2, limits::kClusters);
        fewest_->setObjectName("frontMinK");
        most_->setObjectName("frontMaxK");
        for (QSpinBox* end : {fewest_, most_}) {
            connect(end, &QSpinBox::valueChanged, this, [this, other = end == most_ ? fewest_ : most_](int value) {
                if (fewest_->value() > most_->value()) other->setValue(value);
                invalidate();
            });
        }
        axes_ = comboBox(say("Axes"), "axes", {say("Likeness and goal"), say("Agreement")}, [this] { invalidate(); });
        QWidget* fit = button(say("Fit"), "fit", [this] { front_->fit(); });
        fit->setToolTip(say("Scroll to zoom and drag to pan. The arrow keys walk the front."));
        return row({axes_,
                    label(say("Segments")),
                    fewest_,
                    label(say("to")),
                    most_,
                    {},
                    fit,
                    button(say("Copy"), "copyChart", [this] { front_->actions()[0]->trigger(); }),
                    button(say("Save…"), "saveChart", [this] { front_->actions()[1]->trigger(); })});
    }

    void step(int direction) {
        const int k = std::clamp(stage().solution(current()).k, range().fewest, range().most);
        const Rows front = showsGoal() ? goalFrontOf(stage(), {k, k}) : frontOf(stage(), range());
        if (front.empty()) return;
        const auto at = std::ranges::find(front, current());
        chooseSolution(at == front.end()
                           ? front[0]
                           : front[std::clamp(toInt(at - front.begin()) + direction, 0, countOf(front) - 1)]);
    }

    void pin() {
        std::erase_if(pins_, [&](const Pin& other) { return other.solution == stage().adoption->solution; });
        pins_.push_back({stage().adoption->solution, session.study()});
        if (pins_.size() > 2) pins_.erase(pins_.begin());
        if (ways_->isVisible()) pinned_->choose(flow_);
        invalidate();
    }

    /// Every number of segments that the solutions have, or the one that was asked for.
    void showAllCounts() {
        const auto [fewest, most] = std::ranges::minmax(stage().fit->finding.solutions, {}, &Solution::k);
        const int asked = session.study()->recipe.integer(kSegmentCount);
        const bool fixed = asked > 0 && !session.study()->recipe.isSet(kMostSegments) &&
                           stage().solution(stage().fit->finding.chosen).k == asked;
        const QSignalBlocker quietFewest(fewest_);
        const QSignalBlocker quietMost(most_);
        fewest_->setValue(fixed ? asked : fewest.k);
        most_->setValue(fixed ? asked : most.k);
    }

    void refresh() override {
        if (std::exchange(shownFit_, stage().fit).lock() != stage().fit) {
            pins_.clear();
            showAllCounts();
            pinned_->choose(ways_);
            axes_->setVisible(stage().hasGoalFront());
        }
        Rows places;
        for (Pin& pin : pins_) {
            if (pin.solution == stage().adoption->solution) pin.study = session.study();
            places.push_back(pin.solution);
        }
        front_->setFigure((showsGoal() ? goalFrontFigure : paretoFigure)(stage(), current(), places, range()));
        if (stage().hasGoalFront()) {
            // The ranges do not fit beside the chart, and each point's own text gives its range.
            Grid ways = goalComparisonGrid(stage(), current());
            ways.headers.pop_back();
            for (Grid::Row& way : ways.rows) way.cells.pop_back();
            ways_->setGrid(std::move(ways));
        } else {
            ways_->setGrid(frontGrid(stage(), current(), range()));
        }
        about_->setText(qt(describeSolution(stage(), current())));
        why_->setText(qt(recommendationOf(stage())));
        pin_->setEnabled(current() == stage().adoption->solution);
        comparePins();
    }

    void comparePins() {
        pinned_->offer(profiles_, pins_.size() == 2);
        if (pins_.size() < 2) {
            flow_->setMessage(pins_.empty()
                                  ? say("Pin two points to compare their profiles, and see who moves between them.")
                                  : say("Now choose another point, and pin it too."));
            return;
        }
        const std::string from = optionTitle(stage(), pins_[0].solution);
        const std::string to = optionTitle(stage(), pins_[1].solution);
        flow_->setFigure(flowBetweenStudies(*pins_[0].study, from, *pins_[1].study, to));
        profiles_->setGrid(comparedProfilesGrid(*pins_[0].study, from, *pins_[1].study, to, stage().model.parent));
    }

    FigureView* front_ = held(new FigureView("front"));
    FigureView* flow_ = held(new FigureView("flow"));
    QLabel* about_ = held(label({}));
    QLabel* why_ = held(label({}, "muted"));
    QPushButton* pin_ = nullptr;
    QSpinBox* fewest_ = nullptr;
    QSpinBox* most_ = nullptr;
    ViewChooser* pinned_ = nullptr;
    GridView* profiles_ = nullptr;
    GridView* ways_ = nullptr;
    QComboBox* axes_ = nullptr;
    int stepsBeforePick_ = 0;
    std::vector<Pin> pins_;
    std::weak_ptr<const StageFit> shownFit_;
};

}  // namespace

Page* frontTab(Session& session, const QComboBox& level) { return new FrontTab(session, level); }

}  // namespace tessera
