#include "core/io/csv_writer.h"
#include "core/recipe/recipe.h"
#include "core/views/uplift_views.h"
#include "ui/deliver/result_page.h"
#include "ui/pages/page.h"

namespace tessera {
namespace {

class UpliftPage : public ResultPage {
public:
    explicit UpliftPage(Session& shown) : ResultPage(shown, {&Session::studyChanged, &Session::dataChanged}) {}

private:
    QString obstacle() const override { return session.project().uplift ? QString() : needsData(); }

    QWidget* build() override {
        form_ = ownForm(upliftParams());
        measure_ = button(say("Measure"), "measure", [this] { measure(); }, "primary");
        weights_ = button(say("Export weights…"), "weights", [this] {
            exportFile(
                "weights.csv", say("CSV file (*.csv)"),
                [uplift = session.project().uplift](QFileDevice& file, const std::string&, const RunContext& context) {
                    return writeCsv(weightsTable(*uplift), file, context);
                });
        });
        explore_ = button(say("Explore the segments"), "exploreUplift",
                          [this] { session.showStudy(session.project().uplift->study); });
        explore_->setToolTip(say("Those that gain most. In a project that was reopened, measure again first."));
        return beside("uplift", {row({measure_, weights_}), explore_, form_});
    }

    void refresh() override {
        const auto& uplift = session.project().uplift;
        const auto loaded = session.data();
        if (std::exchange(guessedFor_, loaded).lock() != loaded)
            settings =
                withChoiceFields(loaded ? loaded->import.table : Table(), uplift ? uplift->settings : Settings());
        form_->setSettings(settings, columnNames());
        measure_->setEnabled(loaded != nullptr);
        weights_->setEnabled(uplift != nullptr);
        explore_->setEnabled(uplift != nullptr && uplift->study != nullptr);
        showBlocks(uplift ? upliftSection(*uplift).blocks
                          : std::vector<ReportBlock>{Paragraph{
                                {},
                                phrase("For a file with a row for each flight shown and a flag for the one booked, "
                                       "this measures whether ranking flights differently for each segment "
                                       "of searches would win bookings. Name the columns, and press Measure.")}});
    }

    void measure() {
        const auto work =
            [loaded = session.data(), given = Settings(settings).set(kSeed, session.recipe().value(kSeed))](
                const RunContext& context) { return measureUplift(loaded->import.table, given, context); };
        session.jobs.run(job("uplift", true), work, [this](Uplift uplift) { session.setUplift(std::move(uplift)); });
    }

    SettingsForm* form_ = nullptr;
    QPushButton* measure_ = nullptr;
    QPushButton* weights_ = nullptr;
    QPushButton* explore_ = nullptr;
    std::weak_ptr<const LoadedData> guessedFor_;
};

}  // namespace

Page* upliftPage(Session& session) { return new UpliftPage(session); }

}  // namespace tessera
