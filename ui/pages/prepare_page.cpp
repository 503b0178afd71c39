#include <QPushButton>

#include "core/recipe/plan.h"
#include "core/recipe/recipe.h"
#include "core/recipe/sources.h"
#include "core/schema/conform.h"
#include "core/schema/guess.h"
#include "core/views/record_views.h"
#include "ui/pages/columns_view.h"
#include "ui/pages/exclude_lines.h"
#include "ui/pages/page.h"
#include "ui/plots/block_widgets.h"
#include "ui/widgets/notice_list.h"

namespace tessera {
namespace {

/// What the recipe would make of the data, short of clustering it.
struct Rehearsal {
    std::vector<ColumnEntry> columns;
    std::vector<ReportBlock> ledgers;
    Notices notices;
    /// For each of the preset's fields, the column that it finds.
    Names mapped;
};

Rehearsal rehearse(const LoadedData& data, const Settings& recipe, const RunContext& context) {
    Rehearsal rehearsal;
    Table table = data.import.table;
    Schema schema;
    try {
        const PlanRequest request{table, recipe};
        for (const PresetField& field : preset(recipe.text(presetParam())).fields) {
            const Column* column = request.mapped(field);
            rehearsal.mapped.push_back(column ? column->name() : "");
        }
        const Prepared prepared = prepareStudy(table, recipe, context);
        for (const Ledger& ledger : prepared.customers.ledgers) rehearsal.ledgers.emplace_back(ledgerGrid(ledger));
        rehearsal.notices = prepared.plan.notices;
        rehearsal.notices.insert(rehearsal.notices.begin(), {Notice::Level::Info, Notice::Topic::Prepare,
                                                             prepared.preparation.reading, "reading"});
        table = prepared.customers.table;
        schema = plannedSchema(prepared, recipe, context);
    } catch (const InputError& error) {
        rehearsal.notices = {noticeOf(error, Notice::Topic::Prepare)};
        schema = guessSchema(table, recipe, context);
        table = conformed(table, schema);
        for (ColumnSchema& column : schema.columns) {
            if (const std::string asked = recipe.entry(kRoles, column.name); !asked.empty())
                column.role = static_cast<Role>(placeOfChoice(kRoles, asked));
        }
    }
    for (const ColumnSchema& column : schema.columns) {
        const Column& cells = table.at(column.name);
        rehearsal.columns.push_back({column, summariseColumn(cells), cells.missingCount(), histogramOf(cells)});
    }
    return rehearsal;
}

class PreparePage : public Page {
public:
    explicit PreparePage(Session& shown) : Page(shown, {&Session::dataChanged, &Session::recipeChanged}) {}

private:
    QString obstacle() const override { return needsData(); }

    QWidget* build() override {
        Params params{&kId};
        for (const Preset& entry : presets()) appendNew(params, entry.params);
        params.push_back(&kCurrencySign);
        std::ranges::copy(preparationParams(), std::back_inserter(params));
        form_ = recipeForm(params);
        columns_ = new ColumnsView(session);
        mappingForm_ = column({label(say("Which column is which"), "heading"), mapping_});
        QWidget* left = column({label(say("Inputs decide who belongs together; other columns only describe the "
                                          "segments. Click a blue entry to change it."),
                                      "muted"),
                                {columns_, 1}});
        return column({notices_,
                       {sideBySide("prepare", left,
                                   scrolling(column({ledgers_, exclude_, card({mappingForm_, form_}), {}})), 66, 34),
                        1}});
    }

    void refresh() override {
        const Preset& chosen = preset(session.recipe().text(presetParam()));
        Params shown = preparationParams();
        shown.insert(shown.end(), chosen.params.begin(), chosen.params.end());
        shown.insert(shown.end(), {&kId, &kCurrencySign});
        if (session.recipe().text(kJoinFile).empty())
            std::erase_if(shown, [](const Param* param) {
                return param == &kJoinId || std::ranges::count(secondImportParams(), param) > 0;
            });
        form_->setSettings(session.recipe(), columnNames());
        form_->showOnly(shown);
        exclude_->setVisible(chosen.addsUpOrders);
        mappingForm_->setVisible(!chosen.fields.empty());
        const auto work = [data = session.data(), recipe = session.recipe()](const RunContext& context) {
            return rehearse(*data, recipe, context);
        };
        session.jobs.run({"rehearse", this}, work, [this, &chosen](Rehearsal rehearsal) {
            notices_->setNotices(rehearsal.notices);
            columns_->setColumns(std::move(rehearsal.columns));
            refill(*ledgers_, widgetsFor(rehearsal.ledgers));
            rehearsal.mapped.resize(chosen.fields.size());
            showMapping(chosen.fields, rehearsal.mapped);
        });
    }

    void showMapping(const std::vector<PresetField>& fields, const Names& found) {
        std::vector<Piece> rows;
        for (std::size_t i = 0; i < fields.size(); ++i) {
            QComboBox* box = comboBox(qt(fields[i].label), ("map." + fields[i].key).c_str(),
                                      {found[i].empty() ? say("None found") : qt(found[i])}, [] {});
            for (const std::string& name : columnNames()) box->addItem(qt(name), qt(name));
            connect(box, &QComboBox::activated, this, [this, box, field = fields[i]] {
                session.setRecipe(Settings(session.recipe()).setEntry(kColumnMap, field.key, currentKey(*box)),
                                  say("Column for {}", lowerCase(field.label)));
            });
            rows.emplace_back(row({{label(qt(fields[i].label)), 1}, {box, 1}}));
        }
        refill(*mapping_, rows);
    }

    NoticeList* notices_ = recipeNotices();
    QPushButton* exclude_ = held(
        button(say("Leave out lines, such as postage…"), "excludeLines", [this] { askLinesToExclude(this, session); }));
    QWidget* ledgers_ = held(new QWidget);
    QWidget* mapping_ = held(new QWidget);
    QWidget* mappingForm_ = nullptr;
    ColumnsView* columns_ = nullptr;
    SettingsForm* form_ = nullptr;
};

}  // namespace

Page* preparePage(Session& session) { return new PreparePage(session); }

}  // namespace tessera
