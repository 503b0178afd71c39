#pragma once

#include <span>

#include "core/import/cells.h"

namespace tessera {

/// A name and a label for each column.
struct Headings {
    Names names;
    /// The topmost heading, such as a survey's question, where the name has several parts.
    Names labels;
};

/// Joins rows of headings from the top down, as "Revenue 2024". A heading reaches over the columns to its right that
/// repeat it or are blank. One that stands over a single column keeps no word from below, such as "Response".
Headings joinHeadings(const Cells& cells, std::span<const Cells::Row> rows, int width);

/// Whether some heading of the upper row reaches over several of the lower.
bool spansHeadings(const Cells& cells, const Cells::Row& upper, const Cells::Row& lower);

/// The row's filled cells, of which neighbours that repeat each other, as merged cells do, count once.
int countHeadings(const Cells& cells, const Cells::Row& row);

/// One text across several cells, and in no other row's first: a title or note in merged cells.
bool isBanner(const Cells& cells, const Cells::Row& row);

}  // namespace tessera
