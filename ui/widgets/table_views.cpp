#include "ui/widgets/table_views.h"

#include <QAction>
#include <QApplication>
#include <QClipboard>
#include <QHeaderView>
#include <QKeyEvent>
#include <QScrollBar>

#include "core/io/csv_writer.h"
#include "ui/session/words.h"
#include "ui/widgets/theme.h"

namespace tessera {
namespace {

/// What a spreadsheet should receive, where that is not what is shown.
constexpr int kCopyRole = Qt::UserRole;
constexpr int kMostCopiedCells = 50'000;

QVariant alignedFor(bool number) {
    return QVariant::fromValue(Qt::AlignVCenter | (number ? Qt::AlignRight : Qt::AlignLeft));
}

}  // namespace

CellView::CellView(const QString& accessibleName) {
    setAccessibleName(accessibleName);
    setIconSize({14, 14});
    setWordWrap(false);
    setTabKeyNavigation(false);
    setHorizontalScrollMode(ScrollPerPixel);
    verticalHeader()->hide();
    verticalHeader()->setDefaultSectionSize(fontMetrics().height() + 9);
    horizontalHeader()->setHighlightSections(false);
    horizontalHeader()->setResizeContentsPrecision(30);
    horizontalHeader()->setMaximumSectionSize(380);
    setContextMenuPolicy(Qt::ActionsContextMenu);
    addAction(say("Copy"), this, [this] { copy(); });
    addAction(say("Copy the whole table"), this, [this] {
        clearSelection();
        copy();
    });
}

void CellView::copy() {
    const QItemSelection selected = selectionModel()->selection();
    QRect box(0, 0, model()->columnCount(), model()->rowCount());
    if (!selected.isEmpty()) box = {};
    for (const QItemSelectionRange& range : selected)
        box |= QRect(range.left(), range.top(), range.width(), range.height());
    std::string text;
    int rows = 0;
    for (int row = -1; row <= box.bottom() && rows * box.width() < kMostCopiedCells;
         row = std::max(row + 1, box.top())) {
        if (row >= 0 && !selected.isEmpty() && !selectionModel()->rowIntersectsSelection(row)) continue;
        Names cells;
        for (int column = box.left(); column <= box.right(); ++column) {
            const QVariant cell = row < 0 ? model()->headerData(column, Qt::Horizontal, kCopyRole)
                                          : model()->index(row, column).data(kCopyRole);
            const QString words = (cell.isValid() ? cell
                                   : row < 0      ? model()->headerData(column, Qt::Horizontal)
                                                  : model()->index(row, column).data())
                                      .toString();
            cells.push_back(csvCell(words.simplified().toStdString(), '\t'));
        }
        text += join(cells, "\t") + "\n";
        ++rows;
    }
    if (rows * box.width() >= kMostCopiedCells)
        text += phrase("Only the first {} rows were copied. Export the table for all of them.", grouped(rows - 1));
    QApplication::clipboard()->setText(qt(text));
}

void CellView::fitColumns() {
    for (int column = 0; column < model()->columnCount(); ++column)
        setColumnWidth(column, std::max(std::clamp(sizeHintForColumn(column) + 8, 94, 260),
                                        horizontalHeader()->sectionSizeHint(column)));
}

void CellView::keyPressEvent(QKeyEvent* event) {
    event->matches(QKeySequence::Copy) ? copy() : QTableView::keyPressEvent(event);
}

void GridModel::setGrid(Grid grid) {
    beginResetModel();
    grid_ = std::move(grid);
    endResetModel();
}

QVariant GridModel::data(const QModelIndex& index, int role) const {
    const Grid::Row& row = grid_.rows[index.row()];
    const Cell& cell = row.cells[index.column()];
    // Words that follow a column of numbers would touch them.
    if (role == Qt::DisplayRole)
        return qt((index.column() > 0 && !grid_.holdsNumbers(index.column()) ? "  " : "") + cell.text);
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
    Names lines(1);
    for (const std::string& word : split(replaced(header.text, "-", "- "), ' ')) {
        if (lines.back().size() + word.size() > 11 && lines.back().size() > 1 && lines.size() < 4) lines.emplace_back();
        lines.back() += (lines.back().empty() || lines.back().ends_with('-') ? "" : " ") + word;
    }
    lines.back() = shortened(lines.back(), 18);
    return qt(join(lines, "\n"));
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
    for (int column = 0; column < model_->columnCount({}); ++column)
        setColumnWidth(column, columnWidth(column) + (column == 0 ? 10 : 0));
    verticalScrollBar()->setValue(scrolled);
}

void GridView::fitHeight() {
    setFixedHeight(horizontalHeader()->sizeHint().height() + verticalHeader()->length() +
                   horizontalScrollBar()->sizeHint().height() + 2 * frameWidth());
}

void GridView::selectId(int id) {
    const auto& rows = model_->grid().rows;
    const auto found = std::ranges::find(rows, id, &Grid::Row::id);
    quiet_ = true;
    found == rows.end() ? clearSelection() : setCurrentIndex(model_->index(toInt(found - rows.begin()), 0));
    quiet_ = false;
}

void RowsModel::setRows(Table table, std::shared_ptr<const Rows> rows, std::vector<Colour> colours, NameMap labels) {
    beginResetModel();
    labels_ = std::move(labels);
    table_ = std::move(table);
    rows_ = std::move(rows);
    colours_ = std::move(colours);
    endResetModel();
}

QVariant RowsModel::data(const QModelIndex& index, int role) const {
    const Column& column = table_.columns()[index.column()];
    const Index row = rows_ ? (*rows_)[index.row()] : index.row();
    const bool number = column.type() == ColumnType::Number;
    if (role == Qt::TextAlignmentRole) return alignedFor(number);
    if (role == Qt::BackgroundRole && std::ranges::binary_search(column.spelling().badRows, row))
        return QColor(shadeColour(1, colourOf(QApplication::palette(), QPalette::Base)));
    if (column.isMissing(row)) return {};
    if (role == Qt::DecorationRole && !colours_.empty() && index.column() == 2)
        return swatchIcon(colours_[column.categories().codes[row]]);
    if (role != Qt::DisplayRole && role != kCopyRole) return {};
    const std::string text = column.text(row);
    const bool longFraction = number && role == Qt::DisplayRole && text.size() > 10 &&
                              text.find_first_of(".e") != std::string::npos && column.spelling().ambiguity.empty();
    return qt(longFraction
                  ? fmt::format("{:.{}f}", column.numbers()[row], std::abs(column.numbers()[row]) < 100 ? 5 : 2)
                  : text);
}

QVariant RowsModel::headerData(int section, Qt::Orientation orientation, int role) const {
    if (orientation != Qt::Horizontal || section >= columnCount({})) return {};
    const Column& column = table_.columns()[section];
    if (role == Qt::DisplayRole && labels_.contains(column.name()))
        return qt(fmt::format("{} ({})", labels_.at(column.name()), column.name()));
    return role == Qt::DisplayRole         ? qt(column.name())
           : role == Qt::TextAlignmentRole ? alignedFor(column.type() == ColumnType::Number)
                                           : QVariant();
}

}  // namespace tessera
