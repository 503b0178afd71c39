#include "core/files/outputs.h"
#include "core/import/import_params.h"
#include "core/io/csv_writer.h"
#include "core/recipe/recipe.h"
#include "core/views/movement_views.h"
#include "ui/deliver/result_page.h"
#include "ui/pages/page.h"
#include "ui/widgets/dialogs.h"

namespace tessera {
namespace {

class ScorePage : public ResultPage {
public:
    explicit ScorePage(Session& shown) : ResultPage(shown, {&Session::studyChanged, &Session::dataChanged}) {}

private:
    QWidget* build() override {
        form_ = ownForm({&kOrdersAsOf, &kJoinFile, &kImportSheet, &kCsvExact});
        QWidget* page = beside(
            "score",
            {label(say("Gives each customer of a newer file one of these segments, prepared exactly as in the study.")),
             form_, button(say("Score a file…"), "score", [this] { choose(); }, "primary")});
        return column({question_, {page, 1}});
    }

    void refresh() override {
        const auto study = session.study();
        Params shown{&kImportSheet, &kCsvExact};
        if (study->preparation.find<Period>()) shown.push_back(&kOrdersAsOf);
        if (!study->recipe.text(kJoinFile).empty()) shown.push_back(&kJoinFile);
        form_->showOnly(shown);
        if (std::exchange(scoredWith_, study->placement).lock() != study->placement) question_->setNotices({});
        if (const Scoring* scoring = session.project().scoring()) {
            showBlocks(scoringSection(*study, scoring->summary).blocks);
        } else {
            showBlocks({Paragraph{
                {}, phrase("Score a file to see who moved between segments, and which features have drifted.")}});
        }
    }

    void choose() {
        input_ = askOpenPath(this, say("Score a file"));
        output_ =
            input_.empty() ? "" : askSavePath(this, say("Save its segments"), "scored.csv", say("CSV file (*.csv)"));
        // The answers to one file's questions do not hold for the next.
        if (!output_.empty()) score(settings);
    }

    void answer(const Remedy& remedy) {
        Params params = importParams();
        appendNew(params, scoringParams());
        if (const auto answered = remedied(this, remedy, tried_, params, {})) score(*answered);
    }

    void score(const Settings& given) {
        tried_ = given;
        question_->setNotices({});
        showBlocks({});
        Names inputs = session.inputs();
        inputs.insert(inputs.end(), {input_, session.path(), given.text(kJoinFile)});
        const auto work = [study = session.study(), input = input_, output = output_, inputs,
                           given](const RunContext& context) {
            Outputs outputs(inputs);
            const ScoreSummary summary =
                scoreInto(forSpreadsheets(outputs.open(output)), *study, input, given, context);
            outputs.commit();
            return std::pair(Scoring::of(*study, input, summary), summary.notices);
        };
        const auto ask = [this](const Notice& failure) { question_->setNotices({failure}); };
        session.jobs.run({"score", this, true, ask}, work,
                         [this, output = output_](std::pair<Scoring, Notices> result) {
                             session.setScoring(std::move(result.first));
                             // The project keeps none that shows a customer's cell.
                             std::erase_if(result.second, std::not_fn(&Notice::quotesCustomer));
                             question_->setNotices(result.second);
                             Q_EMIT session.announced(say("Wrote {}", output));
                         });
    }

    NoticeList* question_ = held(new NoticeList([this](const Remedy& remedy) { answer(remedy); }));
    SettingsForm* form_ = nullptr;
    std::string input_;
    std::string output_;
    Settings tried_;
    std::weak_ptr<const Placement> scoredWith_;
};

}  // namespace

Page* scorePage(Session& session) { return new ScorePage(session); }

}  // namespace tessera
