#include "ui/pages/columns_view.h"

#include <QApplication>
#include <QHeaderView>
#include <QPainter>
#include <QStyledItemDelegate>

#include "core/explain/column_label.h"
#include "core/prepare/fit_encoder.h"
#include "core/recipe/recipe.h"
#include "ui/widgets/parts.h"
#include "ui/widgets/theme.h"

namespace tessera {
namespace {

enum Field : std::uint8_t {
    NameField,
    LabelField,
    RoleField,
    KindField,
    WeightField,
    UnitField,
    HistogramField,
    ReasonField,
    FieldCount
};

/// Why it has its role, and what else the schema says of it.
std::string notesOn(const ColumnSchema& column, Index missing) {
    Names notes{column.reason == column.label ? "" : column.reason};
    Names codes;
    for (const double code : column.missingCodes)
        codes.push_back(column.type() == ColumnType::Date ? isoDate(code) : fmt::format("{}", code));
    if (!codes.empty()) notes.push_back(phrase("{} means missing.", join(codes)));
    if (!column.unit.empty()) notes.push_back(phrase("In {}.", column.unit));
    if (missing > 0) notes.push_back(phrase("{} missing.", grouped(toReal(missing))));
    std::erase(notes, "");
    return join(notes, " ");
}

class ColumnsModel : public QAbstractTableModel {
public:
    ColumnsModel(Session& session, QObject* parent) : QAbstractTableModel(parent), session_(session) {}

    void setColumns(std::vector<ColumnEntry> fresh) {
        // Keeping the rows keeps the user's place.
        const bool same = fresh.size() == entries.size() && !fresh.empty();
        if (same) {
            entries = std::move(fresh);
            Q_EMIT dataChanged(index(0, 0), index(countOf(entries) - 1, FieldCount - 1));
            return;
        }
        beginResetModel();
        entries = std::move(fresh);
        endResetModel();
    }

    int rowCount(const QModelIndex& parent) const override { return parent.isValid() ? 0 : countOf(entries); }
    int columnCount(const QModelIndex& parent) const override { return parent.isValid() ? 0 : FieldCount; }

    QVariant headerData(int section, Qt::Orientation orientation, int role) const override {
        if (orientation != Qt::Horizontal || role != Qt::DisplayRole) return {};
        return QStringList{say("Column"), say("Called"), say("Role"),   say("Compared as"),
                           say("Weight"), say("Unit"),   say("Values"), say("Notes")}
            .value(section);
    }

    Qt::ItemFlags flags(const QModelIndex& cell) const override {
        const bool editable =
            cell.isValid() &&
            (cell.column() == RoleField || cell.column() == LabelField || cell.column() == UnitField ||
             ((cell.column() == KindField || cell.column() == WeightField) && isInput(cell)));
        return QAbstractTableModel::flags(cell) | (editable ? Qt::ItemIsEditable : Qt::NoItemFlags);
    }

    QVariant data(const QModelIndex& cell, int role) const override {
        const ColumnEntry& entry = entries[cell.row()];
        if (role == Qt::ForegroundRole)
            return QApplication::palette().color(flags(cell).testFlag(Qt::ItemIsEditable) ? QPalette::Link
                                                 : isInput(cell)                          ? QPalette::Text
                                                                                          : QPalette::PlaceholderText);
        if (role != Qt::DisplayRole && role != Qt::EditRole && role != Qt::ToolTipRole) return {};
        const auto chosen = [&](const Choice& choice) {
            return role == Qt::EditRole ? choice.key : translated(choice.label) + " ▾";
        };
        const std::string weight = session_.recipe().entry(kHandWeights, entry.schema.name);
        const std::string called = session_.recipe().entry(kLabels, entry.schema.name);
        const ColumnSummary& summary = entry.summary;
        const std::array<std::string, FieldCount> texts{
            entry.schema.name,
            !called.empty()              ? called
            : entry.schema.label.empty() ? labelOf(entry.schema.name, {})
                                         : entry.schema.label,
            chosen(kRoles.choices[toInt(entry.schema.role)]),
            isInput(cell) ? chosen(kKinds.choices[toInt(entry.schema.kind)]) : "",
            !isInput(cell)   ? ""
            : weight.empty() ? "1"
                             : weight,
            session_.recipe().entry(kUnits, entry.schema.name),
            role == Qt::ToolTipRole ? phrase("{} different values", grouped(toReal(summary.distinct))) : "",
            notesOn(entry.schema, entry.missing)};
        return role == Qt::ToolTipRole ? asMarkup(texts[cell.column()]) : qt(texts[cell.column()]);
    }

    bool setData(const QModelIndex& cell, const QVariant& value, int /*role*/) override {
        if (!flags(cell).testFlag(Qt::ItemIsEditable) || value == cell.data(Qt::EditRole)) return false;
        const Param& param =
            *std::array{&kLabels, &kRoles, &kKinds, &kHandWeights, &kUnits}[cell.column() - LabelField];
        const std::string& name = entries[cell.row()].schema.name;
        const std::string key = value.toString().toStdString();
        Settings recipe = session_.recipe();
        // Only one column can be the id, or the value.
        for (const auto& [other, held] : recipe.map(kRoles)) {
            if (&param == &kRoles && held == key && (key == "id" || key == "value")) recipe.setEntry(kRoles, other, "");
        }
        if (&param == &kRoles && key == "id") recipe.set(kId, name);
        session_.setRecipe(recipe.setEntry(param, name, key), say("Change {}", name));
        return true;
    }

    std::vector<ColumnEntry> entries;

private:
    bool isInput(const QModelIndex& cell) const {
        return entries[cell.row()].schema.role == Role::Input || entries[cell.row()].schema.role == Role::Value;
    }

    Session& session_;
};

class ColumnsDelegate : public QStyledItemDelegate {
public:
    using QStyledItemDelegate::QStyledItemDelegate;

    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& cell) const override {
        QStyledItemDelegate::paint(painter, option, cell);
        const auto& bins = static_cast<const ColumnsModel*>(cell.model())->entries[cell.row()].histogram;
        if (cell.column() != HistogramField || bins.empty()) return;
        const QRectF box = QRectF(option.rect).adjusted(4, 4, -8, -3);
        const double width = std::min(14.0, box.width() / toReal(bins.size()));
        for (std::size_t bin = 0; bin < bins.size(); ++bin) {
            const double height = bins[bin] > 0 ? std::max(1.0, box.height() * bins[bin] / std::ranges::max(bins)) : 0;
            painter->fillRect(QRectF(box.left() + toReal(bin) * width, box.bottom() - height, width - 1, height),
                              QColor(kGrey));
        }
    }

    QWidget* createEditor(QWidget* parent, const QStyleOptionViewItem& option, const QModelIndex& cell) const override {
        if (cell.column() != RoleField && cell.column() != KindField)
            return QStyledItemDelegate::createEditor(parent, option, cell);
        auto* box = new QComboBox(parent);
        addChoices(*box, cell.column() == RoleField ? kRoles : kKinds);
        connect(box, &QComboBox::activated, this, [self = const_cast<ColumnsDelegate*>(this), box] {
            Q_EMIT self->commitData(box);
            Q_EMIT self->closeEditor(box);
        });
        QMetaObject::invokeMethod(box, &QComboBox::showPopup, Qt::QueuedConnection);
        return box;
    }

    void setEditorData(QWidget* editor, const QModelIndex& cell) const override {
        if (auto* box = qobject_cast<QComboBox*>(editor)) {
            box->setCurrentIndex(box->findData(cell.data(Qt::EditRole)));
        } else {
            QStyledItemDelegate::setEditorData(editor, cell);
        }
    }

    void setModelData(QWidget* editor, QAbstractItemModel* model, const QModelIndex& cell) const override {
        if (auto* box = qobject_cast<QComboBox*>(editor)) {
            model->setData(cell, box->currentData());
        } else {
            QStyledItemDelegate::setModelData(editor, model, cell);
        }
    }
};

}  // namespace

ColumnsView::ColumnsView(Session& session) : CellView(say("Columns and their roles")) {
    setObjectName("columns");
    setModel(new ColumnsModel(session, this));
    setItemDelegate(new ColumnsDelegate(this));
    setAlternatingRowColors(true);
    horizontalHeader()->setResizeContentsPrecision(200);

    setEditTriggers(EditKeyPressed | AnyKeyPressed);
    connect(this, &QTableView::clicked, this, [this](const QModelIndex& cell) {
        if (cell.flags().testFlag(Qt::ItemIsEditable)) edit(cell);
    });
    horizontalHeader()->setStretchLastSection(true);
    connect(
        horizontalHeader(), &QHeaderView::sectionResized, this,
        [this](int field) {
            if (field == ReasonField) fitRows();
        },
        Qt::QueuedConnection);
    horizontalHeader()->setDefaultAlignment(Qt::AlignLeft | Qt::AlignVCenter);
}

void ColumnsView::setColumns(std::vector<ColumnEntry> entries) {
    constexpr int kHistogramWidth = 84;
    constexpr int kWidestText = 190;
    static_cast<ColumnsModel*>(model())->setColumns(std::move(entries));
    ensurePolished();
    setWordWrap(false);
    for (int field = 0; field < FieldCount; ++field) {
        const int cells = field == HistogramField ? kHistogramWidth
                          : field == NameField    ? sizeHintForColumn(field)
                                                  : std::min(sizeHintForColumn(field), kWidestText);
        setColumnWidth(field, std::max(cells, horizontalHeader()->sectionSizeHint(field)));
    }
    setWordWrap(true);
    fitRows();
}

void ColumnsView::fitRows() {
    constexpr int kMostWrappedRows = 200;
    // The view measures only the columns that are in sight.
    const auto notesHeight = [&](int row) {
        return fontMetrics()
            .boundingRect(0, 0, columnWidth(ReasonField) - 2 * kCellMargin, 0, Qt::TextWordWrap,
                          model()->index(row, ReasonField).data().toString())
            .height();
    };
    for (int row = 0; row < std::min(kMostWrappedRows, model()->rowCount()); ++row)
        setRowHeight(
            row, std::max(verticalHeader()->defaultSectionSize(), std::max(sizeHintForRow(row), notesHeight(row)) + 4));
}

}  // namespace tessera
