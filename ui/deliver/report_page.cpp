#include <QListWidget>

#include "core/files/outputs.h"
#include "core/io/csv_writer.h"
#include "core/io/recipe_json.h"
#include "core/recipe/recipe.h"
#include "core/study/result_tables.h"
#include "core/views/report.h"
#include "ui/deliver/result_page.h"
#include "ui/pages/page.h"
#include "ui/print/pdf.h"
#include "ui/print/report_file.h"

namespace tessera {
namespace {

class ReportPage : public Page {
public:
    explicit ReportPage(Session& shown)
        : Page(shown, {&Session::studyChanged, &Session::dataChanged, &Session::recipeChanged}) {}

private:
    QString obstacle() const override { return session.project().uplift ? QString() : needsStudy(); }

    /// It owns what it reads, so any thread may call it.
    std::function<Document()> documentMaker() const {
        return [project = session.project()] {
            return buildReport(project.study(), project.uplift.get(), project.dataName(), project.scoring());
        };
    }

    QPushButton* reportButton(const QString& text, const char* extension, const char* look = "") {
        return button(
            text, extension,
            [this, extension] {
                exportFile(
                    QString("segments.") + extension, say("Report (*.{})", extension),
                    [make = documentMaker()](QFileDevice& file, const std::string& path, const RunContext& context) {
                        writeAll(file, reportBytes(make(), path, context));
                        return Notices();
                    });
            },
            look);
    }

    QPushButton* tableButton(const QString& text, const char* name, Table (*make)(const Study&)) {
        return button(text, name, [this, name, make] {
            exportFile(
                name, say("CSV file (*.csv)"),
                [study = session.study(), make](QFileDevice& file, const std::string&, const RunContext& context) {
                    return writeCsv(make(*study), file, context, study->recipe);
                });
        });
    }

    QWidget* build() override {
        form_ = recipeForm(reportParams());
        features_ = tableButton(say("Each customer's features (CSV)…"), "features.csv", featuresTable);
        QWidget* recipe = button(say("The recipe, for the command line…"), "recipe", [this] {
            exportFile(
                "recipe.json", say("Recipe (*.json)"),
                [text = recipeFile(session.study()->recipe)](QFileDevice& file, const std::string&, const RunContext&) {
                    writeAll(file, text);
                    return Notices();
                });
        });
        tables_ = card({label(say("For other systems"), "heading"),
                        tableButton(say("Each customer's segment (CSV)…"), "segments.csv", segmentsTable), features_,
                        recipe});
        QWidget* formats =
            card({label(say("Export the report"), "heading"),
                  row({reportButton(say("PDF…"), "pdf", "primary"), reportButton(say("Slides…"), "pptx")}),
                  row({reportButton(say("Web page…"), "html"), reportButton(say("Excel…"), "xlsx")})});
        pages_ = new QListWidget;
        pages_->setObjectName("pages");
        pages_->setAccessibleName(say("Preview of the report"));
        pages_->setViewMode(QListView::IconMode);
        pages_->setMovement(QListView::Static);
        pages_->setResizeMode(QListView::Adjust);
        pages_->setSelectionMode(QListView::NoSelection);
        pages_->setSpacing(8);
        pages_->setIconSize({kPreviewWidth, kPreviewWidth * 1123 / 794});

        return column(
            {outdated_,
             {sideBySide("report", scrolling(column({formats, card({form_}), tables_, {}})), pages_, 32, 68), 1}});
    }

    void refresh() override {
        form_->setSettings(session.recipe());
        tables_->setEnabled(session.study() != nullptr);
        features_->setEnabled(session.study() && session.study()->hasData());
        outdated_->setVisible(session.isStale());
        const auto render = [make = documentMaker(), width = toInt(kPreviewWidth * devicePixelRatio())](
                                const RunContext& context) { return previewPages(withLogo(make()), width, context); };
        session.jobs.run({"preview", this}, render, [this](std::vector<QImage> images) {
            pages_->clear();
            for (QImage& image : images)
                pages_->addItem(new QListWidgetItem(QIcon(QPixmap::fromImage(std::move(image))), {}));
        });
    }

    static constexpr int kPreviewWidth = 794;

    QLabel* outdated_ =
        held(label(say("The settings or the data have changed since the run that this report shows."), "warning"));
    SettingsForm* form_ = nullptr;
    QWidget* tables_ = nullptr;
    QPushButton* features_ = nullptr;
    QListWidget* pages_ = nullptr;
};

}  // namespace

Page* reportPage(Session& session) { return new ReportPage(session); }

}  // namespace tessera
