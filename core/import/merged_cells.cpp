#include "core/import/merged_cells.h"

#include <algorithm>

#include "core/base/limits.h"
#include "core/import/workbook.h"
#include "core/table/vocabulary.h"

namespace tessera {
namespace {

class MergeFiller {
public:
    explicit MergeFiller(const Cells& cells) : cells_(cells), width_(cells.rows[0].width), columnUsed_(width_) {
        limits::requireMemory(sizeof(std::string_view) * toReal(cells.rows.size()) * width_,
                              phrase("Reading the workbook"));
        grid_.reserve(cells.rows.size() * width_);
        for (const auto& row : cells.rows) {
            rowFills_.push_back(cells.filled(row));
            for (int column = 0; column < width_; ++column) {
                if (!grid_.emplace_back(cells.at(row, column)).empty()) columnUsed_[column] = true;
            }
        }
        const auto usedColumns = std::ranges::count(columnUsed_, true);
        const auto full = std::ranges::find_if(rowFills_, [&](int filled) { return 2 * filled > usedColumns; });
        if (full != rowFills_.end()) firstFullLine_ = cells.rows[full - rowFills_.begin()].line;
    }

    void fill(const CellRange& range) {
        const Index first = rowFrom(range.top);
        const Index end = rowFrom(range.bottom + 1);
        const int right = std::min(range.right, width_ - 1);
        if (first >= end || cells_.rows[first].line != range.top || range.left < 0 || range.left > right) return;
        // Sound ranges never overlap, which bounds the work.
        covered_ += (end - first) * (right - range.left + 1);
        if (covered_ > kMostCoverings * std::ssize(grid_)) refuseDamagedWorkbook();
        const std::string_view text = cells_.at(cells_.rows[first], range.left);
        if (text.empty() || isCaption(range, first, text)) return;
        for (Index row = first; row < end; ++row) {
            for (int column = range.left; column <= right && rowFills_[row] > 0; ++column) {
                std::string_view& cell = grid_[row * width_ + column];
                if (cell.empty() && columnUsed_[column]) cell = text;
            }
        }
    }

    Cells result() const {
        double bytes = 0;
        for (const std::string_view cell : grid_) bytes += toReal(cell.size() + 1);
        requireRoomForCells(bytes);
        Cells filled;
        for (Index row = 0; row < std::ssize(cells_.rows); ++row) {
            for (int column = 0; column < width_; ++column) filled.add(grid_[row * width_ + column]);
            filled.endRow(cells_.rows[row].line);
        }
        return filled;
    }

private:
    /// Some writers list a range twice.
    static constexpr int kMostCoverings = 4;

    Index rowFrom(int line) const {
        return std::ranges::lower_bound(cells_.rows, line, {}, &Cells::Row::line) - cells_.rows.begin();
    }

    /// Text that is merged across for its looks, and is no value of the columns that it covers.
    bool isCaption(const CellRange& range, Index row, std::string_view text) const {
        if (range.left == range.right) return false;
        // The line just above the first full one may be the upper half of a header.
        if (rowFills_[row] == 1 || range.bottom + 1 < firstFullLine_) return true;
        const bool isTitle = range.top <= firstFullLine_ && 2 * (range.right + 1) > width_;
        return range.left == 0 && (isTitle || Words(text).has(Term::TotalsLabel));
    }

    const Cells& cells_;
    int width_;
    std::vector<bool> columnUsed_;
    std::vector<int> rowFills_;
    std::vector<std::string_view> grid_;
    std::int32_t firstFullLine_ = 0;
    Index covered_ = 0;
};

}  // namespace

Cells withMergesFilled(const Cells& cells, const std::vector<CellRange>& merged) {
    MergeFiller filler(cells);
    for (const CellRange& range : merged) filler.fill(range);
    return filler.result();
}

}  // namespace tessera
