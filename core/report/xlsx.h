#pragma once

#include "core/base/context.h"
#include "core/report/document.h"

namespace tessera {

/// A workbook's bytes: a sheet for each section, with real numbers and native charts.
std::string toXlsx(const Document& document, const RunContext& context);

}  // namespace tessera
