#pragma once

#include <map>

#include "core/base/context.h"
#include "core/base/limits.h"
#include "core/import/cells.h"
#include "core/import/merged_cells.h"

namespace tessera {

class ZipReader;

/// Numbers are spelt plainly and dates as ISO, so that cells are typed as those of a text file are.
struct Sheet {
    std::string name;
    bool hidden = false;
    Cells cells;
    Index filled = 0;
    /// How many formulas were saved without a result, by column.
    std::map<int, int> uncalculated;

    void addCell(std::string_view text);
    /// Lines must rise. All the rows of a sheet reach as far as its widest.
    void endRow(std::int32_t line);
    /// Call after the last row.
    void finish(std::vector<CellRange> merged);

private:
    int column_ = 0;
    int firstColumn_ = toInt(limits::kColumns);
    int width_ = 0;
};

/// Whether the zip is a document of Microsoft Office, and no mere archive.
bool isOfficePackage(const ZipReader& zip);
std::vector<Sheet> readXlsx(ZipReader& zip, const RunContext& context);
std::vector<Sheet> readXls(const std::string& path, const RunContext& context);

/// Throws InputError if so much text would not fit into one `Cells`, or into memory.
void requireRoomForCells(double bytes);
[[noreturn]] void refuseDamagedWorkbook();

}  // namespace tessera
