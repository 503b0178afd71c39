#pragma once

#include <QAbstractTableModel>
#include <QTableView>

#include "core/base/settings.h"
#include "core/report/grid.h"
#include "core/table/table.h"

namespace tessera {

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

private:
    GridModel* model_;
    bool quiet_ = false;
};

/// Some rows of a Table, read only as they come into sight.
class RowsModel : public QAbstractTableModel {
public:
    using QAbstractTableModel::QAbstractTableModel;

    /// Null `rows` are all. `colours` go with the levels of the column called "name".
    void setRows(Table table, std::shared_ptr<const Rows> rows = {}, std::vector<Colour> colours = {},
                 NameMap labels = {});
    const Table& table() const { return table_; }

    int rowCount(const QModelIndex& parent) const override {
        return parent.isValid() ? 0 : rows_ ? countOf(*rows_) : toInt(table_.rowCount());
    }
    int columnCount(const QModelIndex& parent) const override {
        return parent.isValid() ? 0 : countOf(table_.columns());
    }
    QVariant data(const QModelIndex& index, int role) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;

private:
    Table table_;
    std::shared_ptr<const Rows> rows_;
    std::vector<Colour> colours_;
    NameMap labels_;
};

}  // namespace tessera
