#include "ui/pages/exclude_lines.h"

#include <QComboBox>
#include <QDialog>
#include <QLineEdit>
#include <QListWidget>

#include "core/formula/formula.h"
#include "core/recipe/order_steps.h"
#include "core/schema/column_summary.h"
#include "core/table/vocabulary.h"
#include "ui/session/words.h"
#include "ui/widgets/dialogs.h"

namespace tessera {

void askLinesToExclude(QWidget* parent, Session& session) {
    constexpr Index kMostListed = 10'000;
    const auto data = session.data();
    QDialog dialog(parent);
    dialog.setWindowTitle(say("Leave out lines"));
    auto* name = new QLineEdit;
    auto* search = new QLineEdit;
    auto* values = new QListWidget;
    for (const auto& [field, key, words] : {std::tuple<QWidget*, const char*, QString>(
                                                name, "excludedName", say("A name for the ledger, such as Postage")),
                                            {search, "excludedSearch", say("Search the values")},
                                            {values, "excludedValues", say("Values")}}) {
        field->setObjectName(key);
        field->setAccessibleName(words);
        field->setProperty("placeholderText", words);
    }
    values->setUniformItemSizes(true);
    const auto narrow = [&] {
        for (int row = 0; row < values->count(); ++row) {
            QListWidgetItem* item = values->item(row);
            item->setHidden(item->checkState() != Qt::Checked &&
                            !item->text().contains(search->text(), Qt::CaseInsensitive));
        }
    };
    QObject::connect(search, &QLineEdit::textChanged, &dialog, narrow);

    QComboBox* columns = nullptr;
    const auto list = [&] {
        values->clear();
        const auto count = [data, column = currentKey(*columns)](const RunContext&) {
            return commonLevels(data->import.table.at(column).categories(), kMostListed);
        };
        session.jobs.run({"line values", &dialog}, count, [&](const std::vector<LevelCount>& levels) {
            for (const LevelCount& level : levels) {
                auto* item =
                    new QListWidgetItem(say("{} ({} lines)", level.level, grouped(toReal(level.count))), values);
                item->setData(Qt::UserRole, qt(level.level));
                item->setCheckState(Qt::Unchecked);
            }
            narrow();
        });
    };
    columns = comboBox(say("Column"), "excludedColumn", {}, list);
    Names texts = data->import.table.names();
    std::erase_if(texts,
                  [&](const std::string& column) { return data->import.table.at(column).type() != ColumnType::Text; });
    std::ranges::stable_sort(texts, {}, [](const std::string& column) {
        return std::pair(!Words(column).has(Term::Description), !Words(column).has(Term::Product));
    });
    setEntries(*columns, choicesFrom(texts));
    if (!texts.empty()) list();

    const bool accepted =
        execDialog(dialog, {label(say("Tick the values whose lines are no purchases, such as postage or fees.")),
                            columns, search, values, name});
    session.jobs.cancel("line values");
    Names ticked;
    for (int row = 0; row < values->count() && accepted; ++row) {
        if (values->item(row)->checkState() == Qt::Checked)
            ticked.push_back(values->item(row)->data(Qt::UserRole).toString().toStdString());
    }
    if (ticked.empty()) return;
    const std::string reason =
        replaced(name->text().trimmed().isEmpty() ? ticked[0] : name->text().trimmed().toStdString(), "=", " ");
    const std::string earlier = session.recipe().entry(kExcludedLines, reason);
    session.setRecipe(Settings(session.recipe())
                          .setEntry(kExcludedLines, reason,
                                    (earlier.empty() ? "" : earlier + " or ") + isAmong(currentKey(*columns), ticked)),
                      say("Leave out {}", reason));
}

}  // namespace tessera
