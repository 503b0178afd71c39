#pragma once

#include <functional>

#include "core/import/column_reader.h"
#include "core/import/subtotal_chain.h"

namespace tessera {

/// A column that totals are looked for in.
struct SummedColumn {
    int column = 0;
    CellFormat format = CellFormat::DecimalPoint;
    /// A row that repeats only the id above it continues that row, and is not its total.
    bool identifies = false;
};

/// What the search for totals needs of a block of rows.
struct BlockSums {
    /// By summed column. They lie in the block's pieces, or in `spare` where those are in another format.
    std::vector<std::span<const double>> values;
    std::vector<std::vector<double>> spare;
    RowSums sums;
    std::vector<ColumnCourse> courses;
    /// Of its last few rows, the very last one first.
    std::vector<RowShape> lastShapes;
};

/// A table's first and last few items, and the sums of all.
struct TableEnds {
    std::vector<SumItem> first;
    std::vector<SumItem> last;
    RowSums sums;
};

/// Finds the rows that are sums of others, in one pass and in memory that grows only with their number.
class TotalsFinder {
public:
    /// `top` holds the table's first rows, and `columns` those with numbers.
    TotalsFinder(const Cells& top, int width, std::vector<SummedColumn> columns);

    /// The part of the work that blocks can do side by side.
    BlockSums measure(const Cells& cells, const std::vector<ColumnPiece>& pieces) const;
    /// Takes the blocks in order. `lines` count from `firstLine`. `split` gives the cells again, which few blocks need.
    void add(const BlockSums& block, const Rows& lines, Index firstLine, const std::function<Cells()>& split);
    /// After the last block: the totals' lines, in order.
    std::vector<Index> lines() const;

private:
    RowShapes shapes_;
    std::vector<SummedColumn> columns_;
    std::vector<double> places_;
    SubtotalChain chain_;
    TableEnds ends_;
};

}  // namespace tessera
