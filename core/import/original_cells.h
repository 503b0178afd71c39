#pragma once

#include "core/base/lazy.h"
#include "core/import/scanner.h"

namespace tessera {

/// Reads a file's cells again, as they were typed. That takes a pass over the whole file, so the columns of a wide one
/// are read in bands, which bounds the passes however many columns are asked for.
class OriginalCells {
public:
    OriginalCells(std::shared_ptr<const std::vector<Block>> blocks, std::function<Cells(const Block&)> split,
                  int columns);

    Categories of(int column) const;

private:
    /// For each column, a piece from each block.
    using Band = std::vector<std::vector<ColumnPiece>>;

    Band readBand(int first) const;

    std::shared_ptr<const std::vector<Block>> blocks_;
    std::function<Cells(const Block&)> split_;
    int bandWidth_;
    std::vector<Lazy<Band>> bands_;
};

}  // namespace tessera
