#pragma once

#include "core/base/settings.h"

namespace tessera {

/// The label given for a column, or else its name in words, with the usual abbreviations spelt out.
std::string labelOf(const std::string& column, const NameMap& labels);

}  // namespace tessera
