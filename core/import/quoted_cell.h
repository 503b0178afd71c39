#pragma once

#include <cstdint>
#include <string_view>

namespace tessera {

/// What the quote at the start of a cell turns out to be.
struct QuotedCell {
    enum class Kind : std::uint8_t {
        /// It encloses the cell.
        Enclosed,
        /// It is part of the cell's text, as in `"Buddy" Holly`, and the cell ends at the next separator.
        Literal,
        /// The text ends before that is known.
        Open,
    };

    Kind kind = Kind::Open;
    /// Where an enclosed cell's closing quote is.
    std::size_t close = 0;
};

/// The text starts with the cell's row, and the quote is at `open`. `usualWidth` is that of the row above, or 0.
/// Quotes that were not doubled are tolerated inside an enclosed cell, unless it would then swallow cells or rows.
QuotedCell readQuotedCell(std::string_view text, std::size_t open, char separator, int usualWidth);

}  // namespace tessera
