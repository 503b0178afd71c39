#pragma once

#include "core/report/drawing.h"

namespace tessera {

/// Safe in the text and the attributes of HTML and SVG.
std::string escapedMarkup(std::string_view text);

std::string toSvg(const Drawing& drawing);

}  // namespace tessera
