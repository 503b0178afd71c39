#pragma once

#include <QTableView>
#include <string>

namespace tessera {

/// What a spreadsheet should receive, where that is not what is shown.
inline constexpr int kCopyRole = Qt::UserRole;

/// Of a header: its column's longest text, where that may lie beyond the first rows.
inline constexpr int kLongestRole = Qt::UserRole + 1;

inline QVariant alignedFor(bool number) {
    return QVariant::fromValue(Qt::AlignVCenter | (number ? Qt::AlignRight : Qt::AlignLeft));
}

/// A table that can be copied as cells, with Ctrl+C or from its menu.
class CellView : public QTableView {
public:
    explicit CellView(const QString& accessibleName);

    /// The selection, or with none the whole table, with the headers.
    void copy();
    /// By the headers and the first rows, which is quick however many there are.
    void fitColumns();

protected:
    void keyPressEvent(QKeyEvent* event) override;
};

}  // namespace tessera
