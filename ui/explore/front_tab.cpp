#include "core/study/edits.h"
#include "core/views/front_views.h"
#include "core/views/method_views.h"
#include "core/views/movement_views.h"
#include "ui/explore/explore_tab.h"
#include "ui/plots/figure_view.h"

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

}  // namespace

Page* frontTab(Session& session, const QComboBox& level) { return new FrontTab(session, level); }

}  // namespace tessera
