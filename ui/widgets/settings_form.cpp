#include "ui/widgets/settings_form.h"

#include <QCheckBox>
#include <QLineEdit>
#include <QMenu>
#include <QPlainTextEdit>
#include <QSpinBox>

#include "core/base/error.h"
#include "core/base/types.h"
#include "ui/widgets/column_completer.h"
#include "ui/widgets/dialogs.h"

namespace tessera {
namespace {

class LinesEdit : public QPlainTextEdit {
public:
    std::function<void()> onLeave;

protected:
    void focusOutEvent(QFocusEvent* event) override {
        QPlainTextEdit::focusOutEvent(event);
        if (isVisible() && event->reason() != Qt::PopupFocusReason) onLeave();
    }
};

/// It stays open, so that several entries can be ticked.
class TickMenu : public QMenu {
public:
    using QMenu::QMenu;

private:
    void mouseReleaseEvent(QMouseEvent* event) override {
        QAction* entry = actionAt(event->position().toPoint());
        entry ? entry->trigger() : QMenu::mouseReleaseEvent(event);
    }

    void keyPressEvent(QKeyEvent* event) override {
        event->key() == Qt::Key_Space&& activeAction() != nullptr ? activeAction() -> trigger()
                                                                  : QMenu::keyPressEvent(event);
    }
};

NameMap entriesIn(const Names& lines) {
    NameMap entries;
    for (const std::string_view line : lines) {
        const std::size_t equals = line.find('=');
        if (equals == std::string_view::npos)
            throw InputError(phrase("Write \"{}\" as name = value.", shortened(line, 40)), "bad-setting");
        entries[std::string(trimmed(line.substr(0, equals)))] = trimmed(line.substr(equals + 1));
    }
    return entries;
}

}  // namespace

SettingsForm::SettingsForm(const Params& params, OnChange onChange, Experts experts)
    : onChange_(std::move(onChange)), fields_(params.size()) {
    std::vector<Piece> plain;
    std::vector<Piece> expert;
    for (std::size_t i = 0; i < params.size(); ++i) {
        const Param& param = *params[i];
        Field& field = fields_[i] = {&param, nullptr, label({}, "warning")};
        QWidget* editor = editorFor(field);
        QWidget* named = editor->focusProxy() ? editor->focusProxy() : editor;
        named->setObjectName(qt(param.key));
        named->setAccessibleName(qt(translated(param.label)));
        named->setAccessibleDescription(qt(translated(param.help)));
        field.error->hide();
        QWidget* top =
            param.kind == ParamKind::Flag ? editor : row({{label(qt(translated(param.label))), 2}, {editor, 3}});
        field.whole = tight(column({top, label(qt(translated(param.help)), "muted"), field.error}));
        field.whole->layout()->setContentsMargins(0, 0, 0, 4);
        (param.expert && experts == Experts::Folded ? expert : plain).emplace_back(field.whole);
    }
    if (!expert.empty()) plain.emplace_back(experts_ = folded(say("Expert settings"), column(expert)));
    fill(*this, plain);
    setSettings({});
}

void SettingsForm::setSettings(const Settings& settings, const Names& columns) {
    settings_ = settings;
    shown_ = settings_.over(defaults_);
    columns_ = columns;
    for (const Field& field : fields_) {
        field.load();
        field.error->hide();
    }
}

void SettingsForm::setDefaults(const Settings& defaults) {
    if (std::exchange(defaults_, defaults) != defaults) setSettings(settings_, columns_);
}

void SettingsForm::showOnly(const Params& params) {
    for (const Field& field : fields_) field.whole->setVisible(std::ranges::count(params, field.param) > 0);
    if (experts_) experts_->setVisible(std::ranges::any_of(params, &Param::expert));
}

void SettingsForm::commit(const Field& field, const std::function<void(Settings&)>& change) {
    Settings changed = settings_;
    try {
        change(changed);
    } catch (const InputError& error) {
        field.error->setText(error.what());
        field.error->show();
        return;
    }
    field.error->hide();
    if (changed.over(defaults_).value(*field.param) == shown_.value(*field.param)) return;
    settings_ = changed;
    shown_ = settings_.over(defaults_);
    field.load();
    onChange_(changed, qt(translated(field.param->label)));
}

QWidget* SettingsForm::editorFor(Field& field) {
    const Param& param = *field.param;
    if (param.kind == ParamKind::Lines || param.kind == ParamKind::Map) return linesEditor(field);
    if (param.kind == ParamKind::Choice || param.kind == ParamKind::Column) return choiceEditor(field);
    if (param.kind == ParamKind::Choices || param.kind == ParamKind::Columns) return checklistEditor(field);
    if (param.kind == ParamKind::Flag) {
        auto* box = new QCheckBox(qt(translated(param.label)));
        field.load = [this, box, &param] { box->setChecked(shown_.flag(param)); };
        connect(box, &QCheckBox::clicked, this,
                [this, &field](bool on) { commit(field, [&](Settings& s) { s.set(*field.param, on); }); });
        return box;
    }
    if (param.kind != ParamKind::Integer) return lineEditor(field);
    QSpinBox* box = numberBox({}, toInt(param.min), toInt(param.max));
    box->setSpecialValueText(qt(translated(param.unsetLabel)));
    field.load = [this, box, &param] {
        const QSignalBlocker quiet(box);
        box->setValue(shown_.integer(param));
    };
    connect(box, &QSpinBox::valueChanged, this,
            [this, &field](int value) { commit(field, [&](Settings& s) { s.set(*field.param, toReal(value)); }); });
    return box;
}

QWidget* SettingsForm::lineEditor(Field& field) {
    const Param& param = *field.param;
    auto* edit = new QLineEdit;
    edit->setPlaceholderText(qt(translated(param.unsetLabel)));
    field.load = [this, edit, &param] { edit->setText(qt(formatValue(shown_.value(param)))); };
    const auto take = [this, edit, &field] {
        commit(field, [&](Settings& s) { s.parse(*field.param, edit->text().trimmed().toStdString()); });
    };
    connect(edit, &QLineEdit::editingFinished, this, take);
    if (param.kind != ParamKind::File) return edit;
    QWidget* both = row({{edit, 1}, button(say("Choose…"), "choose", [this, edit, take] {
                             if (const std::string path = askOpenPath(this, edit->accessibleName()); !path.empty())
                                 edit->setText(qt(path));
                             take();
                         })});
    both->setFocusProxy(edit);
    return both;
}

QWidget* SettingsForm::linesEditor(Field& field) {
    auto* edit = new LinesEdit;
    edit->setTabChangesFocus(true);
    completeColumns(*edit, [this] { return columns_; });
    edit->setFixedHeight(3 * fontMetrics().lineSpacing() + 14);
    const Param& param = *field.param;
    const bool isMap = param.kind == ParamKind::Map;
    if (isMap) edit->setPlaceholderText(say("One a line: name = value"));
    field.load = [this, edit, &param, isMap] {
        Names lines = isMap ? Names() : settings_.names(param);
        for (const auto& [name, value] : isMap ? settings_.map(param) : NameMap())
            lines.push_back(fmt::format("{} = {}", name, value));
        edit->setPlainText(qt(join(lines, "\n")));
    };
    edit->onLeave = [this, edit, &field, isMap] {
        const Names lines = split(edit->toPlainText().toStdString(), '\n');
        commit(field,
               [&](Settings& s) { s.set(*field.param, isMap ? ParamValue(entriesIn(lines)) : ParamValue(lines)); });
    };
    return edit;
}

QWidget* SettingsForm::choiceEditor(Field& field) {
    const Param& param = *field.param;
    auto* box = new WheelProof<QComboBox>;
    box->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    addChoices(*box, param);
    const auto take = [this, box, &field] {
        commit(field, [&](Settings& s) {
            s.set(*field.param, box->isEditable() ? box->currentText().trimmed().toStdString() : currentKey(*box));
        });
    };
    connect(box, &QComboBox::activated, this, take);
    field.load = [this, box, &param] { box->setCurrentIndex(box->findData(qt(shown_.text(param)))); };
    if (param.kind == ParamKind::Choice) return box;
    box->setEditable(true);
    box->setInsertPolicy(QComboBox::NoInsert);
    box->setCompleter(nullptr);
    completeColumns(*box->lineEdit(), [this] { return columns_; });
    box->lineEdit()->setPlaceholderText(qt(translated(param.unsetLabel)));
    connect(box->lineEdit(), &QLineEdit::editingFinished, this, take);
    field.load = [this, box, &param] {
        box->clear();
        box->addItem({});
        for (const std::string& name : columns_) box->addItem(qt(name));
        box->setEditText(qt(shown_.text(param)));
    };
    return box;
}

QWidget* SettingsForm::checklistEditor(Field& field) {
    const Param& param = *field.param;
    auto* opener = new QPushButton;
    opener->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    opener->setMenu(new TickMenu(opener));
    opener->menu()->setToolTipsVisible(param.kind == ParamKind::Choices);

    connect(opener->menu(), &QMenu::aboutToShow, this, [this, menu = opener->menu(), &field] {
        menu->clear();
        for (const Choice& choice :
             field.param->kind == ParamKind::Columns ? choicesFrom(columns_) : field.param->choices) {
            QAction* entry = menu->addAction(qt(replaced(translated(choice.label), "&", "&&")));
            entry->setToolTip(asMarkup(translated(choice.help)));
            entry->setCheckable(true);
            entry->setChecked(std::ranges::count(settings_.names(*field.param), choice.key) > 0);
            connect(entry, &QAction::triggered, this, [this, &field, key = choice.key] {
                Names names = settings_.names(*field.param);
                if (std::erase(names, key) == 0) names.push_back(key);
                commit(field, [&](Settings& s) { s.set(*field.param, names); });
            });
        }
    });
    field.load = [this, opener, &param] {
        Names names = settings_.names(param);
        for (const Choice& choice : param.choices) std::ranges::replace(names, choice.key, translated(choice.label));
        opener->setText(names.empty()             ? qt(translated(param.unsetLabel))
                        : join(names).size() > 26 ? say("{} chosen", names.size())
                                                  : qt(replaced(join(names), "&", "&&")));
    };
    return opener;
}

}  // namespace tessera
