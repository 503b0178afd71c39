#pragma once

#include "core/import/cells.h"

namespace tessera {

/// Lines and columns from 0, with both ends included.
struct CellRange {
    int top = 0;
    int bottom = 0;
    int left = 0;
    int right = 0;
};

/// Copies each merged cell over its range. Titles, notes and labels of totals stay one cell, and so does a cell that
/// only spreads over lines or columns which hold nothing else. The rows must be equally wide, on rising lines.
Cells withMergesFilled(const Cells& cells, const std::vector<CellRange>& merged);

}  // namespace tessera
