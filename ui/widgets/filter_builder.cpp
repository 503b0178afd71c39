#include "ui/widgets/filter_builder.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QLabel>
#include <QListWidget>
#include <QPushButton>
#include <QSlider>

#include "core/base/labels.h"
#include "core/base/statistics.h"
#include "core/explain/conditions.h"
#include "core/formula/formula.h"
#include "core/schema/column_summary.h"
#include "core/study/terms.h"
#include "ui/session/words.h"
#include "ui/widgets/column_completer.h"
#include "ui/widgets/parts.h"

namespace tessera {
namespace {

/// What can be ticked, or slid to.
struct Offer {
    std::vector<LevelCount> levels;
    Names stops;
};

struct ConditionEditor {
    QWidget* widget = nullptr;
    std::function<std::string()> formula;
};

Offer offerFor(const Study& study, const std::string& name) {
    constexpr Index kMostTicks = 300;
    const Column* found = study.customers->table.find(name);
    const Column column = found != nullptr ? *found : Column::ofNumbers(name, study.customers->values);
    if (!column.holdsValues()) return {commonLevels(column.categories(), kMostTicks)};
    const bool dates = column.type() == ColumnType::Date;
    Offer offer;
    for (const double stop : roundThresholds(gather(column.numbers(), study.stages[0].fit->sample), dates))
        offer.stops.push_back(dates ? isoDate(stop) : fmt::format("{}", stop));
    return offer;
}

ConditionEditor tickList(const std::string& column, const std::vector<LevelCount>& levels,
                         const std::function<void()>& onChange) {
    constexpr int kRowsShown = 6;
    auto* list = new QListWidget;
    list->setObjectName("filterLevels");
    list->setAccessibleName(qt(column));
    for (const LevelCount& level : levels) {
        auto* item = new QListWidgetItem(say("{} ({})", level.level, grouped(toReal(level.count))), list);
        item->setData(Qt::UserRole, qt(level.level));
        item->setCheckState(Qt::Unchecked);
    }
    list->setFixedHeight(std::min(kRowsShown, list->count()) * list->sizeHintForRow(0) + 8);
    QObject::connect(list, &QListWidget::itemChanged, list, onChange);
    return {list, [list, column] {
                Names ticked;
                for (int row = 0; row < list->count(); ++row) {
                    if (list->item(row)->checkState() == Qt::Checked)
                        ticked.push_back(list->item(row)->data(Qt::UserRole).toString().toStdString());
                }
                return ticked.empty() ? "" : isAmong(column, ticked);
            }};
}

/// The slider runs over the column's round values, and the field takes any. Its first place is no bound.
ConditionEditor boundEditor(const std::string& column, Names stops, bool lower, const std::function<void()>& onChange) {
    constexpr int kFieldWidth = 96;
    const QString title = lower ? say("Over") : say("Up to");
    auto* slider = new WheelProof<QSlider>;
    auto* field = new QLineEdit;
    stops.insert(lower ? stops.begin() : stops.end(), "");
    slider->setOrientation(Qt::Horizontal);
    slider->setRange(0, countOf(stops) - 1);
    slider->setValue(lower ? 0 : slider->maximum());
    slider->setObjectName(lower ? "filterFrom" : "filterTo");
    field->setObjectName(lower ? "filterLow" : "filterHigh");
    field->setPlaceholderText(say("any"));
    field->setFixedWidth(kFieldWidth);
    for (QWidget* part : std::initializer_list<QWidget*>{slider, field})
        part->setAccessibleName(qt(column) + ": " + title);
    QObject::connect(slider, &QSlider::valueChanged, field,
                     [field, stops](int place) { field->setText(qt(stops[place])); });
    QObject::connect(field, &QLineEdit::textChanged, field, onChange);
    QLabel* name = label(title);
    name->setFixedWidth(name->fontMetrics().horizontalAdvance(say("Up to")) + 8);
    return {row({name, {slider, 1}, field}), [=] {
                const std::string typed = field->text().trimmed().toStdString();
                return typed.empty() ? ""
                                     : fmt::format("{} {} {}", neatColumn(column),
                                                   lower ? ">" : "<=", plainNumber(typed) ? typed : quotedText(typed));
            }};
}

std::string allOf(Names conditions) {
    std::erase(conditions, "");
    return join(conditions, " and ");
}

}  // namespace

FilterBuilder::FilterBuilder(Jobs& jobs, std::function<void()> onChange) : jobs_(jobs), onChange_(std::move(onChange)) {
    columns_ = comboBox(say("Add a condition"), "filterColumn", {}, [this] {
        if (columns_->currentIndex() > 0) addCondition(currentKey(*columns_));
        columns_->setCurrentIndex(0);
    });
    formula_->setObjectName("filterFormula");
    formula_->setAccessibleName(say("The condition as a formula"));
    formula_->setPlaceholderText(say("Or type a condition"));
    connect(formula_, &QLineEdit::textEdited, this, [this] {
        clearConditions();
        onChange_();
    });
    completeColumns(*formula_, [this] { return study_ ? study_->customers->table.names() : Names(); });
    fill(*rows_, {});
    fill(*this, {rows_, columns_, formula_});
}

void FilterBuilder::setStudy(std::shared_ptr<const Study> study) {
    study_ = std::move(study);
    std::vector<Choice> entries{{"", phrase("Add a condition…")}};
    if (valueColumnOf(*study_) == kValueColumn)
        entries.push_back({kValueColumn, labelOf(kValueColumn, study_->labels)});
    for (const std::string& name : study_->customers->table.names()) {
        const ColumnSchema* schema = study_->preparation.schema.find(name);
        if (name != study_->preparation.id && (schema == nullptr || !schema->personal))
            entries.push_back({name, labelOf(name, study_->labels)});
    }
    setEntries(*columns_, entries);
}

void FilterBuilder::setFormula(const std::string& formula) {
    if (formula == this->formula()) return;
    clearConditions();
    formula_->setText(qt(formula));
}

void FilterBuilder::clearConditions() {
    for (const auto& condition : std::exchange(conditions_, {})) condition.first->deleteLater();
}

void FilterBuilder::addCondition(const std::string& column) {
    jobs_.run(
        {"filter", this}, [study = study_, column](const RunContext&) { return offerFor(*study, column); },
        [this, column](const Offer& offer) {
            if (conditions_.empty()) typed_ = formula();
            const auto changed = [this] { compose(); };
            const std::vector editors = !offer.levels.empty()
                                            ? std::vector{tickList(column, offer.levels, changed)}
                                            : std::vector{boundEditor(column, offer.stops, true, changed),
                                                          boundEditor(column, offer.stops, false, changed)};
            auto* whole = new QWidget;
            QPushButton* remove = button(say("Remove"), "filterRemove", [this, whole] {
                std::erase_if(conditions_, [&](const auto& condition) { return condition.first == whole; });
                whole->deleteLater();
                compose();
            });
            remove->setAutoDefault(false);
            std::vector<Piece> pieces{row({{label(qt(labelOf(column, study_->labels)), "heading"), 1}, remove})};
            for (const ConditionEditor& editor : editors) {
                pieces.emplace_back(editor.widget);
                conditions_.emplace_back(whole, editor.formula);
            }
            fill(*whole, pieces);
            rows_->layout()->addWidget(whole);
        });
}

void FilterBuilder::compose() {
    Names parts;
    for (const auto& condition : conditions_) parts.push_back(condition.second());
    const std::string ticked = allOf(parts);
    formula_->setText(qt(allOf({typed_.empty() || ticked.empty() ? typed_ : "(" + typed_ + ")", ticked})));
    onChange_();
}

}  // namespace tessera
