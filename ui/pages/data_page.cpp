#include <ranges>

#include <QScrollBar>

#include "core/import/database.h"
#include "core/import/import_params.h"
#include "core/recipe/recipe.h"
#include "ui/pages/database_dialog.h"
#include "ui/pages/goal_question.h"
#include "ui/pages/page.h"
#include "ui/widgets/cell_view.h"
#include "ui/widgets/dialogs.h"
#include "ui/widgets/grid_view.h"
#include "ui/widgets/notice_list.h"
#include "ui/widgets/rows_model.h"

namespace tessera {
namespace {

/// The table as it was read, beside every choice that was made in reading it.
class DataPage : public Page {
public:
    explicit DataPage(Session& shown)
        : Page(shown, {&Session::dataChanged, &Session::recipeChanged, &Session::problemsChanged}) {}

private:
    QWidget* build() override {
        preview_ = new CellView(say("The data"));
        preview_->setObjectName("preview");
        preview_->setModel(rows_ = new RowsModel(preview_));
        preview_->setAlternatingRowColors(true);
        connect(preview_->selectionModel(), &QItemSelectionModel::currentColumnChanged, this,
                [this](const QModelIndex& cell) {
                    if (cell.isValid()) column_->setCurrentIndex(cell.column());
                    showColumn();
                });
        column_ = comboBox(say("Column"), "column", {}, [this] { showColumn(); });
        type_ = comboBox(say("Read the column as"), "type", {},
                         [this] { setType(currentKey(*column_), currentKey(*type_)); });
        sheet_ = comboBox(qt(translated(kImportSheet.label)), "sheet", {}, [this] {
            session.setRecipe(Settings(session.recipe()).set(kImportSheet, currentKey(*sheet_)),
                              qt(translated(kImportSheet.label)));
        });
        form_ =
            recipeForm({&kImportSheet, &kImportSample, &kImportSeparator, &kImportEncoding, &kImportFirstLine,
                        &kImportHeader, &kImportKeepFooter, &kImportSkipBroken, &kImportStack, &kImportBlankFormulas});
        badCells_ = new GridView("badCells");
        QWidget* side = column({card({label(say("One column"), "heading"), column_, type_, badCells_}),
                                card({label(say("How the file was read"), "heading"), found_, sheet_, form_}),
                                {}});
        QWidget* top = row({{title_, 1}, button(say("Find the data…"), "relink", [this] { relink(); })});
        return column(
            {top, goalQuestion(session), notices_, {sideBySide("data", preview_, scrolling(side), 70, 30), 1}});
    }

    void refresh() override {
        const auto loaded = session.data();
        const Import import = loaded ? Import{loaded->import.table, loaded->import.notices, loaded->import.resolved,
                                              loaded->import.sheets}
                                     : Import();
        const std::string name = session.project().dataName();
        title_->setText(loaded ? say("{}: {} rows, {} columns", name, grouped(toReal(import.table.rowCount())),
                                     import.table.columns().size())
                               : qt(name));
        Notices notices = session.problems(Notice::Topic::Data);
        if (loaded && session.study() && session.study()->fingerprint != loaded->fingerprint) {
            notices.push_back({Notice::Level::Warning, Notice::Topic::Data,
                               phrase("The data has changed since the segments were found. They are shown as they "
                                      "were; press Run for new ones."),
                               "data-changed"});
        }
        for (const Column& column : import.table.columns()) {
            if (!column.spelling().ambiguity.empty())
                notices.push_back(noticeOf(column.question(), Notice::Topic::Data));
        }
        notices.insert(notices.end(), import.notices.begin(), import.notices.end());
        if (loaded && preset(session.recipe().text(presetParam())).addsUpOrders && !session.study()) {
            notices.push_back({Notice::Level::Info, Notice::Topic::Data,
                               phrase("These are order lines, so Run will add them up to customers first. The Prepare "
                                      "page shows how."),
                               "order-lines"});
        }
        notices_->setNotices(notices);
        if (shown_.lock() != loaded || !loaded) {
            shown_ = loaded;
            rows_->setRows(import.table);
            preview_->scrollToTop();
            preview_->horizontalScrollBar()->setValue(0);
            preview_->fitColumns();
        }
        setEntries(*column_, choicesFrom(import.table.names()));
        setEntries(*sheet_, choicesFrom(import.sheets));
        sheet_->setCurrentText(qt(import.resolved.text(kImportSheet)));
        sheet_->setVisible(!import.sheets.empty());
        form_->setSettings(session.recipe());
        Params shown{&kImportFirstLine, &kImportHeader, &kImportKeepFooter};
        if (import.sheets.empty()) shown.insert(shown.end(), {&kImportSeparator, &kImportEncoding, &kImportSkipBroken});
        if (import.sheets.size() > 1) shown.push_back(&kImportStack);
        if (session.recipe().flag(kImportBlankFormulas)) shown.push_back(&kImportBlankFormulas);
        if (!loaded) shown.push_back(&kImportSheet);
        form_->showOnly(isDatabaseUrl(session.project().data) ? Params{&kImportSheet, &kImportSample} : shown);
        found_->setText(!loaded || !import.sheets.empty()
                            ? QString()
                            : say("{} text, separated by: {}. The table starts on line {}.",
                                  import.resolved.text(kImportEncoding), import.resolved.text(kImportSeparator),
                                  import.resolved.integer(kImportFirstLine)));
        showColumn();
    }

    void setType(const std::string& name, const std::string& type) {
        session.setRecipe(Settings(session.recipe()).setEntry(kImportTypes, name, type), say("Type of {}", name));
    }

    void showColumn() {
        const auto loaded = session.data();
        const Column* column = loaded ? loaded->import.table.find(currentKey(*column_)) : nullptr;
        badCells_->hide();
        type_->setEnabled(column != nullptr);
        if (!column) return;
        std::vector<Choice> types{
            {"", phrase("Read as {} (automatic)",
                        std::array{phrase("number"), phrase("date"), phrase("text")}[toInt(column->type())])}};
        for (const Choice& choice : kImportTypes.choices) types.push_back({choice.key, translated(choice.label)});
        setEntries(*type_, types);
        type_->setCurrentIndex(type_->findData(qt(session.recipe().entry(kImportTypes, column->name()))));
        const auto listBadCells = [loaded, column](const RunContext&) {
            Grid grid{phrase("Cells that do not fit"), {}, {{phrase("Line")}, {phrase("Bad cell")}}};
            for (const auto row : column->spelling().badRows | std::views::take(5000)) {
                grid.rows.push_back({{Cell::number(loaded->import.lines[row], Cell::Format::Whole),
                                      Cell::words(column->original(row))}});
            }
            return grid;
        };
        session.jobs.run({"bad cells", this}, listBadCells, [this](Grid grid) {
            badCells_->setVisible(!grid.rows.empty());
            badCells_->setGrid(std::move(grid));
        });
    }

    void relink() {
        Settings recipe = session.recipe();
        const std::string location = isDatabaseUrl(session.project().data)
                                         ? askDatabase(this, session.project().data, recipe)
                                         : askOpenPath(this, say("Find the data"));
        if (location.empty()) return;
        session.relink(location);
        session.setRecipe(recipe, say("Table"));
    }

    QLabel* title_ = held(label({}, "heading"));
    QLabel* found_ = held(label({}));
    NoticeList* notices_ = recipeNotices();
    CellView* preview_ = nullptr;
    RowsModel* rows_ = nullptr;
    QComboBox* column_ = nullptr;
    QComboBox* type_ = nullptr;
    QComboBox* sheet_ = nullptr;
    GridView* badCells_ = nullptr;
    SettingsForm* form_ = nullptr;
    std::weak_ptr<const LoadedData> shown_;
};

}  // namespace

Page* dataPage(Session& session) { return (new DataPage(session))->built(); }

}  // namespace tessera
