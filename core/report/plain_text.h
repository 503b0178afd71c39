#pragma once

#include "core/report/document.h"

namespace tessera {

/// For a terminal. A figure gives nothing.
std::string toPlainText(const ReportBlock& block);

}  // namespace tessera
