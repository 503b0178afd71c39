#include "ui/widgets/grid_view.h"

#include <QApplication>
#include <QHeaderView>
#include <QMouseEvent>
#include <QResizeEvent>
#include <QScrollBar>

#include "ui/session/words.h"
#include "ui/widgets/theme.h"

namespace tessera {

void GridModel::setGrid(Grid grid) {
    beginResetModel();
    grid_ = std::move(grid);
    endResetModel();
}

QVariant GridModel::data(const QModelIndex& index, int role) const {
    const Grid::Row& row = grid_.rows[index.row()];
    const Cell& cell = row.cells[index.column()];

    if (role == Qt::DisplayRole)
        return qt((grid_.holdsNumbers(index.column()) || grid_.headers[index.column()].isProse
                       ? ""
                       : wordsMargin(index.column())) +
                  cell.text);
    if (role == kCopyRole && cell.value && cell.format != Cell::Format::Percent)
        return qt(fmt::format("{:.12g}", *cell.value));
    if (role == Qt::ToolTipRole) return asMarkup(cell.tip.empty() && cell.text.size() > 24 ? cell.text : cell.tip);
    if (role == Qt::TextAlignmentRole) return alignedFor(grid_.holdsNumbers(index.column()));
    if (role == Qt::DecorationRole && cell.swatch) return swatchIcon(*cell.swatch);
    if (const auto ground = cell.ground(colourOf(QApplication::palette(), QPalette::Base));
        ground && role == Qt::BackgroundRole)
        return QColor(*ground);
    if (role != Qt::FontRole || (!row.strong && !cell.marked)) return {};
    QFont bold;
    bold.setBold(true);
    return bold;
}

QVariant GridModel::headerData(int section, Qt::Orientation orientation, int role) const {
    if (orientation != Qt::Horizontal || section >= countOf(grid_.headers)) return {};
    const Grid::Header& header = grid_.headers[section];
    if (role == Qt::ToolTipRole) return asMarkup(header.swatch ? header.text + "\n" + header.help : header.help);
    if (role == Qt::TextAlignmentRole) return alignedFor(grid_.holdsNumbers(section));
    if (role == Qt::BackgroundRole && header.swatch)
        return QColor(blended(colourOf(QApplication::palette(), QPalette::Base), *header.swatch, 0.5));
    if (role == kCopyRole) return qt(header.text);
    if (role != Qt::DisplayRole) return {};
    // Headers do not wrap by themselves.
    return qt(join(wrapped(header.text, std::clamp(countOf(header.text) / 3 + 4, 12, 22), 4), "\n"));
}

void GridModel::sort(int column, Qt::SortOrder order) {
    if (column < 0 || column >= countOf(grid_.headers)) return;
    beginResetModel();
    std::ranges::stable_sort(grid_.rows, [&](const Grid::Row& a, const Grid::Row& b) {
        const Cell& first = (order == Qt::AscendingOrder ? a : b).cells[column];
        const Cell& second = (order == Qt::AscendingOrder ? b : a).cells[column];
        return std::tie(first.value, first.text) < std::tie(second.value, second.text);
    });
    endResetModel();
}

GridView::GridView(const char* name) : CellView({}), model_(new GridModel(this)) {
    setObjectName(name);
    setModel(model_);
    setSelectionBehavior(SelectRows);
    setShowGrid(false);
    horizontalHeader()->setSortIndicator(-1, Qt::AscendingOrder);
    setSortingEnabled(true);
    connect(selectionModel(), &QItemSelectionModel::selectionChanged, this, [this] {
        const QModelIndexList rows = selectionModel()->selectedRows();
        if (!onPick || quiet_ || rows.size() != 1) return;
        // Later, since picking usually refills this table.
        QMetaObject::invokeMethod(
            this, [this, id = model_->grid().rows[rows[0].row()].id] { onPick(id); }, Qt::QueuedConnection);
    });
}

void GridView::setGrid(Grid grid) {
    setAccessibleName(qt(grid.title));
    const int scrolled = verticalScrollBar()->value();
    model_->setGrid(std::move(grid));
    model_->sort(horizontalHeader()->sortIndicatorSection(), horizontalHeader()->sortIndicatorOrder());
    resizeColumnsToContents();
    for (int column = 0; column < model_->columnCount({}); ++column) setColumnWidth(column, columnWidth(column) + 8);
    const auto& headers = model_->grid().headers;
    setWordWrap(!headers.empty() && headers.back().isProse);
    horizontalHeader()->setMaximumSectionSize(wordWrap() ? QWIDGETSIZE_MAX / 16
                                                         : horizontalHeader()->maximumSectionSize());
    fitWidth();
    verticalScrollBar()->setValue(scrolled);
}

void GridView::resizeEvent(QResizeEvent* event) {
    CellView::resizeEvent(event);
    if (event->size().width() != event->oldSize().width()) fitWidth();
}

void GridView::fitWidth() {
    if (!wordWrap()) return;
    constexpr int kNarrowestProse = 220;
    const int last = model_->columnCount({}) - 1;
    setColumnWidth(last, std::max(kNarrowestProse, viewport()->width() - horizontalHeader()->sectionPosition(last)));
    resizeRowsToContents();
    for (int row = 0; row < model_->rowCount({}); ++row) setRowHeight(row, rowHeight(row) + 6);
    if (minimumHeight() == maximumHeight()) fitHeight();
}

void GridView::mousePressEvent(QMouseEvent* event) {
    // The other button is for the menu, and must not pick the row.
    if (event->button() == Qt::LeftButton || !onPick) CellView::mousePressEvent(event);
}

void GridView::fitHeight() {
    setFixedHeight(horizontalHeader()->sizeHint().height() + verticalHeader()->length() +
                   horizontalScrollBar()->sizeHint().height() + 2 * frameWidth());
}

void GridView::selectId(int id) {
    const auto& rows = model_->grid().rows;
    const auto found = std::ranges::find(rows, id, &Grid::Row::id);
    quiet_ = true;
    if (found == rows.end()) {
        clearSelection();
    } else {
        setCurrentIndex(model_->index(toInt(found - rows.begin()), 0));
    }
    quiet_ = false;
}

}  // namespace tessera
