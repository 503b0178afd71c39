#pragma once

#include <QAbstractTableModel>

#include "core/base/colour.h"
#include "core/base/settings.h"
#include "core/table/table.h"
#include "ui/widgets/cell_view.h"

namespace tessera {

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
