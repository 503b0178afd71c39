#pragma once

#include "core/import/source.h"
#include "core/import/workbook.h"

namespace tessera {

/// Reads the sheet that is asked for, or else the largest that is visible. Asks where others have the same columns.
std::unique_ptr<Source> openSheets(std::vector<Sheet> sheets, const Settings& settings);

}  // namespace tessera
