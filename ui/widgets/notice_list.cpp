#include "ui/widgets/notice_list.h"

#include <QApplication>

#include "core/recipe/recipe.h"
#include "ui/widgets/dialogs.h"
#include "ui/widgets/settings_form.h"

namespace tessera {

QWidget* noticeBar(const Notice& notice, const OnRemedy& onRemedy) {
    QLabel* text = label(qt(notice.text), notice.level == Notice::Level::Warning ? "warning" : "info");
    if (!onRemedy || notice.remedies.empty()) return text;
    constexpr int kLongestLabel = 44;
    constexpr std::size_t kInOneRow = 4;
    std::vector<std::vector<Piece>> rows;
    for (const Remedy& remedy : notice.remedies) {
        if (rows.empty() || rows.back().size() == kInOneRow) rows.emplace_back();
        const QString caption =
            qt(replaced(shortened(remedy.label, kLongestLabel), "&", "&&")) + (remedy.value.empty() ? "…" : "");
        // Later, since the remedy takes this bar away.
        QPushButton* cure =
            button(caption, (remedy.value.empty() ? remedy.key : remedy.value).c_str(), [onRemedy, remedy] {
                QMetaObject::invokeMethod(qApp, [onRemedy, remedy] { onRemedy(remedy); }, Qt::QueuedConnection);
            });
        rows.back().emplace_back(cure);
    }
    if (notice.remedies.size() == 1) return row({{text, 1}, rows[0][0]});
    std::vector<Piece> pieces{text};
    for (auto& buttons : rows) {
        buttons.emplace_back();
        pieces.emplace_back(row(buttons));
    }
    return column(pieces);
}

std::optional<Settings> remedied(QWidget* parent, const Remedy& remedy, Settings settings, const Params& params,
                                 const Names& columns) {
    const auto found = std::ranges::find_if(params, [&](const Param* param) {
        return remedy.key == param->key || (param->kind == ParamKind::Map && remedy.key.starts_with(param->key + "."));
    });
    if (found == params.end()) return std::nullopt;
    const Param& param = **found;
    const bool isEntry = remedy.key != param.key;
    const std::string name = isEntry ? remedy.key.substr(param.key.size() + 1) : "";
    if (!remedy.value.empty())
        return isEntry ? settings.setEntry(param, name, remedy.value) : settings.parse(param, remedy.value);

    // One entry of a map is asked for as a setting of its own.
    const Param entry{.key = remedy.key,
                      .label = name,
                      .help = param.help,
                      .kind = &param == &kColumnMap ? ParamKind::Column : ParamKind::Text};
    Param asked = isEntry ? entry : param;
    asked.expert = false;
    Settings typed = isEntry ? Settings().set(asked, settings.entry(param, name)) : settings;
    QDialog dialog(parent);
    dialog.setWindowTitle(qt(remedy.label));
    auto* form = new SettingsForm({&asked}, [&](const Settings& changed, const QString&) { typed = changed; });
    form->setSettings(typed, columns);
    if (!execDialog(dialog, {label(qt(remedy.label), "heading"), form})) return std::nullopt;
    return isEntry ? settings.setEntry(param, name, typed.text(asked)) : typed;
}

void NoticeList::setNotices(const Notices& notices) {
    if (notices == shown_) return;
    shown_ = notices;
    constexpr std::size_t kAtOnce = 3;
    std::vector<Piece> first;
    std::vector<Piece> rest;
    for (const Notice& notice : notices)
        (first.size() < kAtOnce ? first : rest).emplace_back(noticeBar(notice, onRemedy_));
    if (!rest.empty()) first.emplace_back(folded(say("{} more", rest.size()), scrolling(column(rest))));
    refill(*this, first);
    setVisible(!notices.empty());
}

}  // namespace tessera
