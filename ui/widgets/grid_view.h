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

    int rowCount(const QModelIndex& parent) const override { return parent.isValid() ? 0 : countOf(grid_.rows); }
    int columnCount(const QModelIndex& parent) const override { return parent.isValid() ? 0 : countOf(grid_.headers); }
    QVariant data(const QModelIndex& index, int role) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;
    void sort(int column, Qt::SortOrder order) override;

private:
    Grid grid_;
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
    /// A column of prose takes the spare width, and its rows the height that they then need.
    void fitWidth();

    GridModel* model_;
    bool quiet_ = false;
};

}  // namespace tessera
