#pragma once

#include "core/base/context.h"
#include "core/base/limits.h"
#include "core/import/cells.h"

namespace tessera {

/// Numbers are spelt plainly and dates as ISO, so that cells are typed as those of a text file are.
struct Sheet {
    std::string name;
    Cells cells;
    Index filled = 0;

    /// Ends a row. All the rows of a sheet reach as far as its widest.
    void addRow(const Names& row, std::int32_t line);
    /// Call after the last row.
    void finish();

private:
    Cells ragged_;
    int firstColumn_ = toInt(limits::kColumns);
    int width_ = 0;
};

std::vector<Sheet> readXlsx(const std::string& path, const RunContext& context);
std::vector<Sheet> readXls(const std::string& path, const RunContext& context);

/// With the 15 significant digits that a spreadsheet shows.
std::string spreadsheetNumber(double value);

}  // namespace tessera
