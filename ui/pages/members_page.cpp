#include <ranges>

#include <QLayout>

#include "core/study/edits.h"
#include "core/views/method_views.h"
#include "ui/pages/page.h"
#include "ui/widgets/grid_view.h"

namespace tessera {
namespace {

/// The base clusterings of the study in use, to look at and to switch off.
class MembersPage : public Page {
public:
    explicit MembersPage(Session& shown) : Page(shown, {&Session::studyChanged, &Session::recipeChanged}) {
        layout()->setContentsMargins({});
    }

private:
    QString obstacle() const override {
        return session.study() ? QString() : say("After a run, each base clustering is listed here.");
    }

    const Stage& stage() const {
        const auto& stages = session.study()->stages;
        const auto asked = std::ranges::find(stages, currentKey(*level_), &Stage::key);
        return asked == stages.end() ? stages.back() : *asked;
    }

    bool isMember() const { return session.study() && picked_ >= 0 && picked_ < stage().solutionCount(); }

    QWidget* build() override {
        level_ = comboBox(say("Whose base clusterings are listed"), "memberLevel", {}, [this] {
            picked_ = -1;
            invalidate();
        });
        table_ = new GridView("members");
        table_->onPick = [this](int member) {
            picked_ = member;
            showButtons();
        };
        switch_ = button(say("Switch off"), "switchMember", [this] {
            if (isMember())
                session.setRecipe(withMemberSwitched(session.recipe(), stage(), picked_),
                                  say("Switch {}", stage().solution(picked_).name));
        });
        look_ = button(say("Look at its segments"), "lookAtMember", [this] {
            if (!isMember()) return;
            session.setRecipe(withSolution(session.recipe(), stage(), picked_),
                              say("Use {}", titleOf(stage().solution(picked_))));
            Q_EMIT session.resultsWanted();
        });
        return card({row({{label(say("The base clusterings"), "heading"), 1}, level_}), caption_,
                     row({switch_, look_, {}}), table_});
    }

    void refresh() override {
        const Study& study = *session.study();
        std::vector<Choice> levels;
        for (const Stage& each : study.stages | std::views::reverse) levels.push_back({each.key(), each.title});
        setEntries(*level_, levels);
        level_->setVisible(levels.size() > 1);
        Grid grid = membersGrid(study, stage());
        if (std::ranges::count(grid.rows, picked_, &Grid::Row::id) == 0) picked_ = -1;
        caption_->setText(qt(grid.caption));
        table_->setGrid(std::move(grid));
        table_->fitHeight();
        table_->selectId(picked_);
        showButtons();
    }

    void showButtons() {
        const Rows off = membersOffIn(stage().key(), session.recipe());
        const bool isOff = std::ranges::count(off, picked_) > 0;
        const auto members = std::ranges::count(stage().fit->finding.solutions, Solution::Kind::Base, &Solution::kind);
        switch_->setText(isOff ? say("Switch on") : say("Switch off"));
        switch_->setEnabled(isMember() && stage().solution(picked_).kind == Solution::Kind::Base &&
                            (isOff || members > std::ssize(off) + 1));
        look_->setEnabled(isMember());
    }

    QLabel* caption_ = held(label({}, "muted"));
    QComboBox* level_ = nullptr;
    GridView* table_ = nullptr;
    QPushButton* switch_ = nullptr;
    QPushButton* look_ = nullptr;
    int picked_ = -1;
};

}  // namespace

Page* membersPage(Session& session) { return new MembersPage(session); }

}  // namespace tessera
