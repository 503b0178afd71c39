#include <QApplication>
#include <QClipboard>
#include <QFontDatabase>
#include <QFormLayout>
#include <QLineEdit>
#include <QPlainTextEdit>

#include "core/import/import_params.h"
#include "core/io/csv_writer.h"
#include "core/io/outputs.h"
#include "core/io/sql_export.h"
#include "core/study/lookup.h"
#include "core/study/recipe.h"
#include "core/views/movement_views.h"
#include "core/views/report.h"
#include "core/views/segment_views.h"
#include "ui/pages/page.h"
#include "ui/plots/figure_view.h"

namespace tessera {
namespace {

/// Controls on the left, and what they give on the right.
class ResultPage : public Page {
public:
    using Page::Page;

protected:
    QString obstacle() const override { return needsStudy(); }

    QWidget* beside(const char* name, const std::vector<Piece>& controls) {
        result_->setObjectName(QString(name) + "Result");
        return sideBySide(name, scrolling(column({card(controls), {}})), scrolling(result_), 32, 68);
    }

    void showBlocks(const std::vector<ReportBlock>& blocks) {
        std::vector<Piece> pieces = widgetsFor(blocks);
        pieces.emplace_back();
        refill(*result_, pieces);
    }

    Jobs::Job job(const QString& lane, bool foreground) {
        return {lane, this, foreground, [this](const std::string& message) {
                    showBlocks({Notice{Notice::Level::Warning, Notice::Topic::Result, message}});
                }};
    }

    SettingsForm* ownForm(const Params& params) {
        return new SettingsForm(params, [this](const Settings& changed, const QString&) {
            settings = changed;
            invalidate();
        });
    }

    /// The page's own, which are no part of the recipe.
    Settings settings;

private:
    QWidget* result_ = held(new QWidget);
};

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

class LookupPage : public ResultPage {
public:
    explicit LookupPage(Session& shown) : ResultPage(shown, {&Session::studyChanged, &Session::dataChanged}) {}

private:
    QWidget* build() override {
        return beside("lookup", {label(say("Type in one customer or search. A blank counts as missing.")), fields_});
    }

    void refresh() override {
        const auto study = session.study();
        auto* form = new QWidget;
        auto* layout = new QFormLayout(form);
        layout->setContentsMargins({});
        typed_.clear();
        for (const auto& [name, type] : lookupFields(*study)) {
            const Column* column = study->customers->table.find(name);
            auto* edit =
                new QLineEdit(qt(typed_[name] = column ? column->text(study->breakdown.segments[0].typical.empty()
                                                                          ? 0
                                                                          : study->breakdown.segments[0].typical[0])
                                                       : ""));
            edit->setObjectName(qt("field." + name));
            edit->setAccessibleName(qt(labelOf(name, study->labels)));
            edit->setPlaceholderText(type == ColumnType::Date ? "2025-03-31" : "");
            layout->addRow(label(edit->accessibleName()), edit);
            connect(edit, &QLineEdit::textEdited, this, [this, field = name](const QString& text) {
                typed_[field] = text.toStdString();
                lookUp();
            });
        }
        refill(*fields_, {form});
        lookUp();
    }

    void lookUp() {
        const auto work = [study = session.study(), typed = typed_](const RunContext& context) {
            const Lookup found = lookUpCustomer(*study, typed, context);
            if (found.segment == kNoLabel)
                return std::vector<ReportBlock>{Paragraph{phrase("Excluded:"), found.remark}};
            const Segment segment = study->segments()[found.segment];
            std::vector<ReportBlock> blocks{
                Facts{{{titleOf(segment), phrase("confidence {}", percent(found.confidence, 0))}}}};
            if (found.second != kNoLabel)
                blocks.emplace_back(Paragraph{phrase("Next closest:"), titleOf(study->segments()[found.second])});
            if (!found.remark.empty())
                blocks.emplace_back(Notice{Notice::Level::Warning, Notice::Topic::Result, found.remark + "."});
            std::ranges::copy(segmentParagraphs(segment), std::back_inserter(blocks));
            return blocks;
        };
        session.jobs.run(job("lookup", false), work,
                         [this](const std::vector<ReportBlock>& blocks) { showBlocks(blocks); });
    }

    QWidget* fields_ = held(new QWidget);
    NameMap typed_;
};

class SqlPage : public ResultPage {
public:
    explicit SqlPage(Session& shown) : ResultPage(shown, {&Session::studyChanged, &Session::dataChanged}) {}

private:
    QWidget* build() override {
        text_ = new QPlainTextEdit;
        text_->setObjectName("sql");
        text_->setAccessibleName(say("The query"));
        text_->setReadOnly(true);
        text_->setFont(QFontDatabase::systemFont(QFontDatabase::FixedFont));
        QWidget* buttons =
            row({button(
                     say("Copy"), "copySql", [this] { QApplication::clipboard()->setText(qt(select_)); }, "primary"),
                 button(say("Save…"), "saveSql", [this] {
                     exportFile("segments.sql", say("SQL (*.sql)"),
                                [sql = select_](QFileDevice& file, const std::string&, const RunContext&) {
                                    writeAll(file, sql);
                                });
                 })});
        QWidget* controls = card({label(say("One query with which your database gives every row its segment.")),
                                  ownForm({&kSqlDialect, &kSqlTable}), buttons});
        return sideBySide("sql", column({controls, notices_, {}}), text_, 32, 68);
    }

    void refresh() override {
        const auto show = [this](const SqlExport& sql) {
            select_ = sql.select;
            text_->setPlainText(qt(shortened(select_, 8000)));
            notices_->setNotices(sql.notices);
        };
        session.jobs.run(
            {"sql", this, false,
             [show](const std::string& message) {
                 show({.notices = {{Notice::Level::Warning, Notice::Topic::Result, message}}});
             }},
            [study = session.study(), given = settings](const RunContext&) { return exportSql(*study, given); }, show);
    }

    NoticeList* notices_ = held(new NoticeList);
    QPlainTextEdit* text_ = nullptr;
    std::string select_;
};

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
                    writeCsv(weightsTable(*uplift), file, context);
                });
        });
        return beside("uplift", {row({measure_, weights_}), form_});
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
    std::weak_ptr<const LoadedData> guessedFor_;
};

}  // namespace

Page* scorePage(Session& session) { return new ScorePage(session); }
Page* lookupPage(Session& session) { return new LookupPage(session); }
Page* sqlPage(Session& session) { return new SqlPage(session); }
Page* upliftPage(Session& session) { return new UpliftPage(session); }

}  // namespace tessera
