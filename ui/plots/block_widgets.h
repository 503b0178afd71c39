#pragma once

#include "core/report/document.h"
#include "ui/widgets/parts.h"

namespace tessera {

/// A report's blocks as widgets, one below the other.
std::vector<Piece> widgetsFor(const std::vector<ReportBlock>& blocks);

}  // namespace tessera
