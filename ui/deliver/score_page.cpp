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
        form_ = ownForm({&kOrdersAsOf, &kJoinFile, &kImportSheet});
        return beside(
            "score",
            {label(say("Gives each customer of a newer file one of these segments, prepared exactly as in the study.")),
             form_, button(say("Score a file…"), "score", [this] { score(); }, "primary")});
    }

    void refresh() override {
        const auto study = session.study();
        Params shown{&kImportSheet};
        if (study->preparation.orders) shown.push_back(&kOrdersAsOf);
        if (!study->recipe.text(kJoinFile).empty()) shown.push_back(&kJoinFile);
        form_->showOnly(shown);
        if (std::exchange(scoredWith_, study->placement).lock() != study->placement)
            showBlocks({Paragraph{
                {}, phrase("Score a file to see who moved between segments, and which features have drifted.")}});
    }

    void score() {
        const std::string input = askOpenPath(this, say("Score a file"));
        const std::string output =
            input.empty() ? "" : askSavePath(this, say("Save its segments"), "scored.csv", say("CSV file (*.csv)"));
        if (output.empty()) return;
        Names inputs = session.inputs();
        inputs.insert(inputs.end(), {input, session.path(), settings.text(kJoinFile)});
        const auto work = [study = session.study(), input, output, inputs,
                           given = settings](const RunContext& context) {
            Outputs outputs(inputs);
            const ScoreSummary summary = scoreInto(outputs.open(output), *study, input, given, context);
            outputs.commit();
            return scoringSection(*study, summary);
        };
        session.jobs.run(job("score", true), work, [this, output](const Section& section) {
            showBlocks(section.blocks);
            Q_EMIT session.announced(say("Wrote {}", output));
        });
    }

    SettingsForm* form_ = nullptr;
    std::weak_ptr<const Placement> scoredWith_;
};

}  // namespace

Page* scorePage(Session& session) { return new ScorePage(session); }

}  // namespace tessera
