#include "ui/widgets/grid_view.h"

#include <QApplication>
#include <QHeaderView>
#include <QMouseEvent>
#include <QPainter>
#include <QResizeEvent>
#include <QScrollBar>

#include "core/base/labels.h"
#include "ui/session/words.h"
#include "ui/widgets/theme.h"

namespace tessera {

namespace {

constexpr int kSortMarkRoom = 10;
constexpr int kSwatchRole = kLongestRole + 1;

/// A segment's column is underlined in its colour.
class GridHeader : public QHeaderView {
public:
    GridHeader() : QHeaderView(Qt::Horizontal) {
        setSectionsClickable(true);
        setHighlightSections(false);
    }

private:
    void paintSection(QPainter* painter, const QRect& box, int section) const override {
        constexpr int kThickness = 3;
        painter->save();
        QHeaderView::paintSection(painter, box, section);
        painter->restore();
        if (const QVariant colour = model()->headerData(section, Qt::Horizontal, kSwatchRole); colour.isValid())
            painter->fillRect(box.adjusted(1, box.height() - kThickness, -1, 0), colour.value<QColor>());
    }
};

int longestWord(const QString& text, const QFontMetrics& metrics) {
    // A run of characters without a space, such as an address, must not push the other columns away.
    constexpr int kLongestWord = 260;
    int width = 0;
    for (const QString& word : text.split(' ')) width = std::max(width, metrics.horizontalAdvance(word));
    return std::min(width, kLongestWord);
}

/// Headers do not wrap by themselves.
QString brokenToWidth(const QString& text, const QFontMetrics& metrics, int width) {
    QStringList lines;
    for (const QString& word : text.split(' ', Qt::SkipEmptyParts)) {
        if (lines.isEmpty() || metrics.horizontalAdvance(lines.back() + ' ' + word) > width) {
            lines.append(word);
        } else {
            lines.back() += ' ' + word;
        }
    }
    return lines.join('\n');
}

}  // namespace

void GridModel::setGrid(Grid grid) {
    beginResetModel();
    grid_ = std::move(grid);
    headings_.clear();
    endResetModel();
}

QVariant GridModel::data(const QModelIndex& index, int role) const {
    const Grid::Row& row = grid_.rows[index.row()];
    const Cell& cell = row.cells[index.column()];

    if (role == Qt::DisplayRole) return qt(cell.text);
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
    if (role == kSwatchRole && header.swatch) return QColor(*header.swatch);
    if (role == kCopyRole) return qt(header.text);
    return role == Qt::DisplayRole ? headings_.value(section, qt(header.text)) : QVariant();
}

void GridModel::setHeadings(QStringList headings) {
    headings_ = std::move(headings);
    if (!headings_.isEmpty()) Q_EMIT headerDataChanged(Qt::Horizontal, 0, toInt(headings_.size()) - 1);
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
    setHorizontalHeader(new GridHeader);
    setModel(model_);
    setSelectionBehavior(SelectRows);
    setWordWrap(true);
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
    ensurePolished();
    needs_.clear();
    for (int column = 0; column < model_->columnCount({}); ++column) needs_.push_back(needsOf(column));
    fitWidth();
    verticalScrollBar()->setValue(scrolled);
}

void GridView::resizeEvent(QResizeEvent* event) {
    CellView::resizeEvent(event);
    if (event->size().width() != event->oldSize().width()) fitWidth();
}

GridView::Needs GridView::needsOf(int column) const {
    constexpr int kNarrowestWords = 110;
    constexpr int kWidestWords = 560;
    constexpr int kHeadingLines = 3;
    const Grid& grid = model_->grid();
    QFont bold = font();
    bold.setBold(true);
    const std::array metrics{fontMetrics(), QFontMetrics(bold)};
    // Measuring is slow, and the figures are tabular, so only the longest texts can be the widest.
    const auto longest =
        orderBy(std::ssize(grid.rows), [&](int row) { return -countOf(grid.rows[row].cells[column].text); });
    constexpr std::size_t kMeasuredCells = 12;
    Needs needs;
    for (const auto place : std::span(longest).first(std::min(kMeasuredCells, longest.size()))) {
        const Cell& cell = grid.rows[place].cells[column];
        const QFontMetrics& own = metrics[toInt(grid.rows[place].strong || cell.marked)];
        const int icon = cell.swatch ? kSwatchRoom : 0;
        const int whole = std::min(own.horizontalAdvance(qt(cell.text)), kWidestWords);
        const int least = grid.holdsNumbers(column)
                              ? whole
                              : std::max(longestWord(qt(cell.text), own), std::min(whole, kNarrowestWords));
        needs = {std::max(needs.least, icon + least), std::max(needs.most, icon + whole)};
    }
    const QString heading = qt(grid.headers[column].text);
    const QFontMetrics small = horizontalHeader()->fontMetrics();

    const int least =
        kSortMarkRoom + std::max(longestWord(heading, small),
                                 std::min(kNarrowestWords, small.horizontalAdvance(heading) / kHeadingLines));
    const int most = std::max(least, kSortMarkRoom + std::min(kNarrowestWords, small.horizontalAdvance(heading)));
    constexpr int kMargins = 2 * kCellMargin + 2;
    return {std::max(needs.least, least) + kMargins, std::max(needs.most, most) + kMargins};
}

void GridView::fitWidth() {
    if (needs_.empty()) return;
    Needs all;
    for (const Needs& own : needs_) all = {all.least + own.least, all.most + own.most};
    const int room = viewport()->width();
    const double ease = std::clamp(toReal(room - all.least) / std::max(1, all.most - all.least), 0.0, 1.0);
    const double stretch = std::max(1.0, toReal(room) / all.most);
    QStringList headings;

    for (int column = 0; column < countOf(needs_); ++column) {
        const int width = toInt(stretch * std::lerp(needs_[column].least, needs_[column].most, ease));
        const Grid::Header& header = model_->grid().headers[column];
        setColumnWidth(column, width);
        headings.append(brokenToWidth(qt(header.text), horizontalHeader()->fontMetrics(), width - 2 * kCellMargin));
    }
    model_->setHeadings(headings);
    setHorizontalScrollBarPolicy(all.least > room ? Qt::ScrollBarAlwaysOn : Qt::ScrollBarAlwaysOff);
    constexpr int kMostWrappedRows = 300;
    for (int row = 0; row < std::min(kMostWrappedRows, model_->rowCount({})); ++row)
        setRowHeight(row, heightOfRow(row));
    if (minimumHeight() == maximumHeight()) fitHeight();
    updateGeometries();
}

int GridView::heightOfRow(int row) const {
    int height = fontMetrics().height();
    const Grid::Row& cells = model_->grid().rows[row];
    QFont own = font();
    for (int column = 0; column < countOf(needs_); ++column) {
        const Cell& cell = cells.cells[column];
        if (cell.value) continue;
        own.setBold(cells.strong || cell.marked);
        const QRect box(0, 0, columnWidth(column) - 2 * kCellMargin - (cell.swatch ? kSwatchRoom : 0), 0);
        height = std::max(height, QFontMetrics(own).boundingRect(box, Qt::TextWordWrap, qt(cell.text)).height());
    }
    return height + kSpacing;
}

void GridView::mousePressEvent(QMouseEvent* event) {
    // The other button is for the menu, and must not pick the row.
    if (event->button() == Qt::LeftButton || !onPick) CellView::mousePressEvent(event);
}

void GridView::fitHeight() {
    setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setFixedHeight(
        horizontalHeader()->sizeHint().height() + verticalHeader()->length() +
        (horizontalScrollBarPolicy() == Qt::ScrollBarAlwaysOn ? horizontalScrollBar()->sizeHint().height() : 0) +
        2 * frameWidth());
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
