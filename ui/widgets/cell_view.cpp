#include "ui/widgets/cell_view.h"

#include <QAction>
#include <QApplication>
#include <QClipboard>
#include <QHeaderView>
#include <QKeyEvent>

#include "core/io/csv_writer.h"
#include "ui/session/words.h"
#include "ui/widgets/theme.h"

namespace tessera {
namespace {

constexpr int kMostCopiedCells = 50'000;

}  // namespace

CellView::CellView(const QString& accessibleName) {
    setAccessibleName(accessibleName);
    setIconSize({14, 14});
    setWordWrap(false);
    setShowGrid(false);
    setTabKeyNavigation(false);
    setHorizontalScrollMode(ScrollPerPixel);
    verticalHeader()->hide();
    verticalHeader()->setDefaultSectionSize(fontMetrics().height() + kSpacing);
    horizontalHeader()->setHighlightSections(false);
    horizontalHeader()->setResizeContentsPrecision(30);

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
    // Later rows often have a digit or two more than the first.
    constexpr int kSpare = 18;
    constexpr int kWidest = 440;
    constexpr int kMeasuredColumns = 100;
    ensurePolished();
    horizontalHeader()->setStretchLastSection(true);
    for (int column = 0; column < std::min(kMeasuredColumns, model()->columnCount()); ++column) {
        const int longest =
            fontMetrics().horizontalAdvance(model()->headerData(column, Qt::Horizontal, kLongestRole).toString());
        const int icon = model()->index(0, column).data(Qt::DecorationRole).isValid() ? kSwatchRoom : 0;
        const int cells = std::max(sizeHintForColumn(column), longest + icon + 2 * kCellMargin) + kSpare;
        setColumnWidth(column, std::max(std::min(cells, kWidest), horizontalHeader()->sectionSizeHint(column)));
    }
}

void CellView::keyPressEvent(QKeyEvent* event) {
    if (event->matches(QKeySequence::Copy)) {
        copy();
    } else {
        QTableView::keyPressEvent(event);
    }
}

}  // namespace tessera
