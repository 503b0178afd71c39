#include "ui/widgets/cell_view.h"

#include <QAction>
#include <QApplication>
#include <QClipboard>
#include <QHeaderView>
#include <QKeyEvent>

#include "core/io/csv_writer.h"
#include "ui/session/words.h"

namespace tessera {
namespace {

constexpr int kMostCopiedCells = 50'000;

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
    if (event->matches(QKeySequence::Copy)) {
        copy();
    } else {
        QTableView::keyPressEvent(event);
    }
}

}  // namespace tessera
