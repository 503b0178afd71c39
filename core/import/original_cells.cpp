#include "core/import/original_cells.h"

namespace tessera {

constexpr int kMostBands = 16;

OriginalCells::OriginalCells(std::shared_ptr<const std::vector<Block>> blocks, std::function<Cells(const Block&)> split,
                             int columns)
    : blocks_(std::move(blocks)),
      split_(std::move(split)),
      bandWidth_(toInt(blockCount(columns, kMostBands))),
      bands_(kMostBands) {}

OriginalCells::Band OriginalCells::readBand(int first) const {
    Band band(bandWidth_, std::vector<ColumnPiece>(blocks_->size()));
    parallelFor(std::ssize(*blocks_), {}, [&](Index block) {
        const Cells cells = split_((*blocks_)[block]);
        for (int place = 0; place < bandWidth_; ++place)
            band[place][block] = readPiece(cells, first + place, CellFormat::Text);
    });
    return band;
}

Categories OriginalCells::of(int column) const {
    // A band of one is not worth keeping, since the column keeps what it is given.
    if (bandWidth_ == 1) return joinTexts(readBand(column)[0], true);
    const int place = column % bandWidth_;
    std::vector<ColumnPiece> pieces = bands_[column / bandWidth_].get([&] { return readBand(column - place); })[place];
    return joinTexts(pieces, true);
}

}  // namespace tessera
