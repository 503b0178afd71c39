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

    void reserve(std::size_t bytes) { text_.reserve(bytes + 1); }

    void add(std::string_view cell) {
        text_.append(cell).push_back(0);
        makeRoom(1);
        starts_[++cells_] = static_cast<std::uint32_t>(text_.size());
    }

    /// The cells of a line that holds no quotes.
    void addSeparated(std::string_view line, char separator) {
        makeRoom(line.size() + 1);
        auto after = static_cast<std::uint32_t>(text_.size());
        std::uint32_t* start = &starts_[cells_ + 1];
        // Without a branch, since separators come at no predictable places.
        for (const char c : line) {
            *start = ++after;
            start += toInt(c == separator);
        }
        cells_ = static_cast<std::uint32_t>(start - starts_.data()) - 1;
        add(line);
    }

    void endRow(std::int32_t line) {
        rows.push_back({open_, toInt(cells_ - open_), line});
        open_ = cells_;
    }

    /// Trimmed; empty beyond the row's end.
    std::string_view at(const Row& row, int column) const {
        if (column >= row.width) return {};
        const std::uint32_t cell = row.firstCell + column;
        const std::string_view text(text_.data() + starts_[cell], starts_[cell + 1] - starts_[cell] - 1);
        return text.empty() || (text.front() > ' ' && text.back() > ' ') ? text : trimmed(text);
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
    /// These rows, whose cells must lie in their order, with their lines counted from `firstLine`.
    Cells stretch(Index begin, Index end, std::int32_t firstLine) const {
        Cells some;
        some.numberColumns = numberColumns;
        if (begin == end) return some;
        const std::uint32_t first = rows[begin].firstCell;
        some.cells_ = some.open_ = rows[end - 1].firstCell + rows[end - 1].width - first;
        some.text_ = text_.substr(starts_[first], starts_[first + some.cells_] - starts_[first]);
        some.starts_.assign(starts_.begin() + first, starts_.begin() + first + some.cells_ + 1);
        for (std::uint32_t& start : some.starts_) start -= starts_[first];
        some.rows.assign(rows.begin() + begin, rows.begin() + end);
        for (Row& row : some.rows) row = {row.firstCell - first, row.width, row.line - firstLine};
        return some;
    }

    std::size_t bytes() const { return text_.size(); }

    std::vector<Row> rows;
    std::int32_t lineCount = 0;
    /// The line on which a quoted field starts that has not ended; negative if there is none.
    std::int32_t openQuoteLine = -1;
    /// The lines of cells that start with a quote which does not enclose them.
    Rows literalQuoteLines;
    /// The columns that the source itself types as numbers, so that their spelling is not in doubt.
    Rows numberColumns;

private:
    void makeRoom(std::size_t cells) {
        if (cells_ + cells >= starts_.size()) starts_.resize(2 * (cells_ + cells));
    }

    /// Each cell is followed by one byte that is not part of it.
    std::string text_;
    std::vector<std::uint32_t> starts_{0};
    std::uint32_t cells_ = 0;
    std::uint32_t open_ = 0;
};

}  // namespace tessera
