#pragma once

#include <algorithm>
#include <utility>

#include "core/base/text.h"
#include "core/base/types.h"

namespace tessera {

/// Rows of untyped text, as a file gives them. Rows may differ in width.
class Cells {
public:
    struct Row {
        std::uint32_t firstCell = 0;
        std::int32_t width = 0;
        /// Where it starts, from 0 at the start of this piece of the file.
        std::int32_t line = 0;
    };

    void reserve(std::size_t bytes) {
        text_.resize(bytes);
        ends_.reserve(bytes / 4);
    }
    void add(std::string_view cell) {
        const std::size_t end = ends_.back() + cell.size();
        if (end > text_.size()) text_.resize(2 * end);
        std::ranges::copy(cell, text_.data() + ends_.back());
        ends_.push_back(static_cast<std::uint32_t>(end));
    }
    void endRow(std::int32_t line) {
        const auto next = static_cast<std::uint32_t>(ends_.size() - 1);
        rows.push_back({open_, toInt(next - open_), line});
        open_ = next;
    }

    /// Empty beyond the row's end.
    std::string_view at(const Row& row, int column) const {
        if (column >= row.width) return {};
        const std::uint32_t cell = row.firstCell + column;
        return {text_.data() + ends_[cell], ends_[cell + 1] - ends_[cell]};
    }
    int filled(const Row& row) const {
        int count = 0;
        for (int column = 0; column < row.width; ++column) count += at(row, column).empty() ? 0 : 1;
        return count;
    }
    /// Without the empty cells at its end.
    int usedWidth(const Row& row) const {
        int width = row.width;
        while (width > 0 && at(row, width - 1).empty()) --width;
        return width;
    }
    /// All the cells, end to end.
    std::string_view text() const { return {text_.data(), ends_.back()}; }

    std::vector<Row> rows;
    std::int32_t lineCount = 0;
    /// The line on which a quoted field starts that has not ended; negative if there is none.
    std::int32_t openQuoteLine = -1;

private:
    std::string text_;
    std::vector<std::uint32_t> ends_{0};
    std::uint32_t open_ = 0;
};

}  // namespace tessera
