#include "ui/pages/goal_question.h"

#include <QComboBox>
#include <QLayout>

#include "core/explain/profile.h"
#include "core/recipe/goal.h"
#include "core/recipe/recipe.h"
#include "ui/widgets/notice_list.h"

namespace tessera {
namespace {

const std::string kOwnFormula = "(formula)";

class GoalQuestion : public Page {
public:
    explicit GoalQuestion(Session& shown) : Page(shown, {&Session::dataChanged, &Session::recipeChanged}) {
        layout()->setContentsMargins({});
    }

private:
    QWidget* build() override {
        answer_ = comboBox(say("What the segments should help with"), "goalAnswer", {},
                           [this] { take(currentKey(*answer_)); });
        answer_->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
        QLabel* question = label(say("What should the segments help with?"), "heading");
        question->setWordWrap(false);
        return card({row({question, {answer_, 2}, {hint_, 3}})});
    }

    void take(const std::string& goal) {
        const auto recipe = remedied(this, {translated(kGoal.label), kGoal.key, goal == kOwnFormula ? "" : goal},
                                     session.recipe(), recipeParams(), columnNames());
        if (recipe) session.setRecipe(*recipe, qt(translated(kGoal.label)));
        invalidate();
    }

    void refresh() override {
        const Settings asked = without(without(session.recipe(), paramsAfterFit()), {&kGoal, &kSegmentCount});
        if (offeredFor_.lock() != session.data() || asked != offeredWith_) {
            std::tie(offeredFor_, offeredWith_) = std::pair(session.data(), asked);
            offer_ = {};
            if (session.data()) findOffer();
        }
        answer_->setEnabled(!offer_.others.empty());
        showOffer();
    }

    void findOffer() {
        const auto work = [data = session.data(), recipe = offeredWith_](const RunContext& context) {
            return goalsOnOffer(data->import.table, recipe, context);
        };
        session.jobs.run({"goals", this}, work, [this](GoalOffer offer) {
            offer_ = std::move(offer);
            invalidate();
        });
    }

    void showOffer() {
        std::string current = session.recipe().isSet(kGoal) ? session.recipe().text(kGoal) : offer_.taken;
        if (current.empty() || lowerCase(current) == kNoGoal) current = kNoGoal;
        std::vector<Choice> entries;
        for (const std::string& name : offer_.outcomes)
            entries.push_back({name, phrase("{} (an outcome in the file)", labelOf(name, offer_.labels))});
        entries.push_back({kNoGoal, phrase("Nothing in particular: just customers who are alike")});
        for (const std::string& name : offer_.others) entries.push_back({name, labelOf(name, offer_.labels)});
        if (std::ranges::count(entries, current, &Choice::key) == 0) entries.push_back({current, current});
        entries.push_back({kOwnFormula, phrase("A formula…")});
        setEntries(*answer_, entries);
        answer_->setCurrentIndex(answer_->findData(qt(current)));
        hint_->setText(current == kNoGoal
                           ? say("Choose a goal, such as churn or spend, for segments that differ in it.")
                           : say("Segments will differ in this, and are assigned from the other columns alone."));
    }

    QComboBox* answer_ = nullptr;
    QLabel* hint_ = held(label({}, "muted"));
    GoalOffer offer_;
    std::weak_ptr<const LoadedData> offeredFor_;
    Settings offeredWith_;
};

}  // namespace

Page* goalQuestion(Session& session) { return (new GoalQuestion(session))->built(); }

}  // namespace tessera
