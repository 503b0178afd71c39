#pragma once

#include <QIcon>
#include <QPalette>

#include "core/base/colour.h"

namespace tessera {

void applyTheme(bool dark);

inline Colour colourOf(const QPalette& palette, QPalette::ColorRole role) {
    return palette.color(role).rgb() & 0xFFFFFF;
}

QIcon swatchIcon(Colour colour);

}  // namespace tessera
