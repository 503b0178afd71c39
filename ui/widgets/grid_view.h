#pragma once

#include <QAbstractTableModel>

#include "core/base/types.h"
#include "core/report/grid.h"
#include "ui/widgets/cell_view.h"

namespace tessera {

class GridModel : public QAbstractTableModel {
public:
    using QAbstractTableModel::QAbstractTableModel;

    void setGrid(Grid grid);
    const Grid& grid() const { return grid_; }
    /// The headers' texts, broken into lines.
    void setHeadings(QStringList headings);

    int rowCount(const QModelIndex& parent) const override { return parent.isValid() ? 0 : countOf(grid_.rows); }
    int columnCount(const QModelIndex& parent) const override { return parent.isValid() ? 0 : countOf(grid_.headers); }
    QVariant data(const QModelIndex& index, int role) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;
    void sort(int column, Qt::SortOrder order) override;

private:
    Grid grid_;
    QStringList headings_;
};

/// A Grid, sortable by any column.
class GridView : public CellView {
public:
    explicit GridView(const char* name);

    void setGrid(Grid grid);
    /// As tall as its rows, for a page that scrolls as a whole.
    void fitHeight();
    void selectId(int id);

    /// With the id of the row that was clicked or reached by keyboard.
    std::function<void(int id)> onPick;

protected:
    void mousePressEvent(QMouseEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;

private:
    /// What a column needs: if no word may break, and if no cell may wrap.
    struct Needs {
        int least = 0;
        int most = 0;
    };

    Needs needsOf(int column) const;
    /// The columns fill the width. Where it is short, words wrap, and only then does the table scroll.
    void fitWidth();
    int heightOfRow(int row) const;

    GridModel* model_;
    std::vector<Needs> needs_;
    bool quiet_ = false;
};

}  // namespace tessera
