#pragma once

#include <QAbstractButton>
#include <QHeaderView>
#include <QLabel>
#include <QRegularExpression>
#include <QScrollArea>
#include <QScrollBar>
#include <QTabBar>
#include <QTableView>
#include <QTextDocumentFragment>

#include "ui/widgets/theme.h"

namespace tessera::test {

/// What can be read on the pages that are in sight, and which of it is cut off.
class PageText {
public:
    explicit PageText(const QWidget& window) {
        for (const QWidget* widget : window.findChildren<QWidget*>()) {
            if (!widget->isVisible()) continue;
            if (const auto* text = qobject_cast<const QLabel*>(widget)) read(*text);
            if (const auto* button = qobject_cast<const QAbstractButton*>(widget)) read(*button);
            if (const auto* table = qobject_cast<const QTableView*>(widget)) read(*table);
            if (const auto* tabs = qobject_cast<const QTabBar*>(widget)) read(*tabs);
            if (const auto* area = qobject_cast<const QScrollArea*>(widget);
                area != nullptr && area->horizontalScrollBar()->maximum() > 0)
                clipped.append("a page that scrolls sideways");
        }
    }

    QStringList all;
    QStringList clipped;

private:
    void note(const QString& text, bool fits) {
        all.append(text);
        if (!fits && !text.isEmpty()) clipped.append(text);
    }

    static int widestPart(const QString& text, const QFontMetrics& metrics, const char* separators) {
        int width = 0;
        for (const QString& part : text.split(QRegularExpression(separators)))
            width = std::max(width, metrics.horizontalAdvance(part));
        return width;
    }

    void read(const QLabel& label) {
        const QString text = label.textFormat() == Qt::RichText
                                 ? QTextDocumentFragment::fromHtml(label.text()).toPlainText()
                                 : label.text();
        note(text, label.wordWrap() ? label.heightForWidth(label.width()) <= label.height() &&
                                          widestPart(text, label.fontMetrics(), "[\\s-]") <= label.width()
                                    : label.sizeHint().width() <= label.width());
    }

    void read(const QAbstractButton& button) {
        note(button.text(), button.fontMetrics().horizontalAdvance(button.text()) <= button.width());
    }

    void read(const QTabBar& tabs) {
        for (int tab = 0; tab < tabs.count(); ++tab) {
            if (tabs.isTabVisible(tab)) note(tabs.tabText(tab), tabs.tabRect(tab).right() <= tabs.width());
        }
    }

    void read(const QTableView& table) {
        constexpr int kRowsRead = 60;
        const QAbstractItemModel& model = *table.model();
        for (int column = 0; column < model.columnCount(); ++column) {
            const int room = table.columnWidth(column) - 2 * kCellMargin;
            const QString heading = model.headerData(column, Qt::Horizontal).toString();
            const QFontMetrics small = table.horizontalHeader()->fontMetrics();
            note(heading, widestPart(heading, small, "\n") <= room + 2 &&
                              (heading.count('\n') + 1) * small.height() <= table.horizontalHeader()->height());
            for (int row = 0; row < std::min(kRowsRead, model.rowCount()); ++row) {
                const QModelIndex cell = model.index(row, column);
                QFont font = table.font();
                font.setBold(cell.data(Qt::FontRole).isValid());
                const int width =
                    room - (cell.data(Qt::DecorationRole).isValid() ? table.iconSize().width() + 2 * kCellMargin : 0);
                const QSize needed = QFontMetrics(font)
                                         .boundingRect(QRect(0, 0, width, 0), table.wordWrap() ? Qt::TextWordWrap : 0,
                                                       cell.data().toString())
                                         .size();
                note(cell.data().toString(), needed.width() <= width + 1 && needed.height() <= table.rowHeight(row));
            }
        }
    }
};

}  // namespace tessera::test
