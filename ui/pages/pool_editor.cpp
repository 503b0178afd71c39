#include "ui/pages/pool_editor.h"

#include <QCheckBox>
#include <QGridLayout>
#include <QSpinBox>
#include <QToolButton>

#include "core/base/limits.h"
#include "core/base/registry.h"
#include "core/cluster/clusterer.h"
#include "ui/widgets/settings_form.h"

namespace tessera {
namespace {

/// The spin box's value that stands for a row without a k of its own.
constexpr int kAutomatic = 1;

QString nameFor(const char* control, int place) { return QString("member%1.%2").arg(place + 1).arg(control); }

QToolButton* smallButton(const QString& text, const QString& name, const std::function<void()>& onClick) {
    auto* made = new QToolButton;
    made->setText(text);
    made->setObjectName(name);
    made->setAutoRaise(true);
    QObject::connect(made, &QToolButton::clicked, made, onClick);
    return made;
}

}  // namespace

PoolEditor::PoolEditor(OnChange onChange) : onChange_(std::move(onChange)) {}

void PoolEditor::setRows(const MemberRows& rows, const Settings& inherited) {
    if (rows == rows_ && inherited == inherited_ && layout() != nullptr) return;
    rows_ = rows;
    inherited_ = inherited;
    layOut();
}

void PoolEditor::changeValue(const QString& action) { onChange_(rows_, action); }

void PoolEditor::changeRows(const QString& action) {
    layOut();
    onChange_(rows_, action);
}

void PoolEditor::layOut() {
    auto* table = new QWidget;
    auto* grid = new QGridLayout(table);
    grid->setContentsMargins({});
    grid->setHorizontalSpacing(4);
    grid->setColumnStretch(1, 1);
    const QStringList headings{say("On"),       say("Method"), say("How many"),
                               say("Segments"), say("to"),     say("Inputs seen")};
    for (int column = 0; column < headings.size(); ++column)
        grid->addWidget(label(headings[column], "muted"), 0, column);
    for (int place = 0; place < countOf(rows_); ++place) {
        const auto controls = controlsOf(place);
        const int line = grid->rowCount();
        for (int column = 0; column < countOf(controls); ++column) grid->addWidget(controls[column], line, column);
        if (place == opened_) grid->addWidget(ownSettingsOf(place), line + 1, 1, 1, -1);
    }
    QWidget* add = button(say("Add a row"), "addMembers", [this] {
        rows_.push_back({clusterers().front().key});
        changeRows(say("Add base clusterings"));
    });
    refill(*this, {table, row({add, {}})});
}

std::vector<QWidget*> PoolEditor::controlsOf(int place) {
    const MemberRow& shown = rows_[place];
    // Controls that were replaced linger until their turn to be deleted, and may still lose the focus.
    const auto changed = [this, place](const QWidget* control, const std::function<void(MemberRow&)>& change) {
        if (!control->isVisibleTo(this)) return;
        change(rows_[place]);
        changeValue(control->accessibleName());
    };
    const auto spinBox = [&](const QString& words, const char* name, int least, int most, int value) {
        QSpinBox* box = numberBox(words, least, most);
        box->setObjectName(nameFor(name, place));
        box->setValue(value);
        return box;
    };

    auto* on = new QCheckBox;
    on->setObjectName(nameFor("on", place));
    on->setAccessibleName(say("Use these base clusterings"));
    on->setChecked(shown.on);
    connect(on, &QCheckBox::clicked, this,
            [=](bool checked) { changed(on, [=](MemberRow& own) { own.on = checked; }); });

    auto* method = new WheelProof<QComboBox>;
    method->setObjectName(nameFor("method", place));
    method->setAccessibleName(say("Clustering method"));
    addChoices(*method, {.choices = choicesOf(clusterers())});
    method->setCurrentIndex(method->findData(qt(shown.method)));
    connect(method, &QComboBox::activated, this, [this, method, place] {
        if (std::exchange(rows_[place].method, currentKey(*method)) == currentKey(*method)) return;
        rows_[place].settings = {};
        changeRows(method->accessibleName());
    });

    QSpinBox* count = spinBox(say("Number of base clusterings"), "count", 1, limits::kPoolMembers, shown.count);
    connect(count, &QSpinBox::valueChanged, this,
            [=](int value) { changed(count, [=](MemberRow& own) { own.count = value; }); });

    QSpinBox* fewest = spinBox(say("Fewest segments"), "minK", kAutomatic, limits::kClusters, shown.minK);
    QSpinBox* most = spinBox(say("Most segments"), "maxK", kAutomatic, limits::kClusters, shown.maxK);
    for (QSpinBox* end : {fewest, most}) {
        end->setSpecialValueText(say("Auto"));
        connect(end, &QSpinBox::valueChanged, this, [=](int value) {
            QSpinBox* other = end == fewest ? most : fewest;
            const QSignalBlocker quiet(other);
            if (fewest->value() > most->value() || value == kAutomatic || other->value() == kAutomatic)
                other->setValue(value);
            changed(end, [=](MemberRow& own) {
                own.minK = value == kAutomatic ? 0 : fewest->value();
                own.maxK = value == kAutomatic ? 0 : most->value();
            });
        });
    }

    QSpinBox* features = spinBox(say("Share of the inputs that each sees"), "features", 1, 100,
                                 toInt(std::lround(100 * shown.features)));
    features->setSuffix("%");
    connect(features, &QSpinBox::valueChanged, this,
            [=](int value) { changed(features, [=](MemberRow& own) { own.features = value / 100.0; }); });

    QToolButton* settings = smallButton(say("Settings"), nameFor("settings", place), [this, place] {
        opened_ = opened_ == place ? -1 : place;
        layOut();
    });
    settings->setEnabled(!clusterer(shown.method).params.empty());
    QToolButton* copy = smallButton(say("Copy"), nameFor("copy", place), [this, place] {
        rows_.insert(rows_.begin() + place, MemberRow(rows_[place]));
        changeRows(say("Copy base clusterings"));
    });
    QToolButton* remove = smallButton(say("Remove"), nameFor("remove", place), [this, place] {
        rows_.erase(rows_.begin() + place);
        opened_ = -1;
        changeRows(say("Remove base clusterings"));
    });
    remove->setEnabled(rows_.size() > 1);
    return {on, method, count, fewest, most, features, settings, copy, remove};
}

QWidget* PoolEditor::ownSettingsOf(int place) {
    const auto take = [this, place](const Settings& changed, const QString& action) {
        if (place >= countOf(rows_)) return;
        rows_[place].settings = changed;
        changeValue(action);
    };
    auto* form = new SettingsForm(clusterer(rows_[place].method).params, take, SettingsForm::Experts::Shown);
    form->setDefaults(inherited_);
    form->setSettings(rows_[place].settings);
    return form;
}

}  // namespace tessera
