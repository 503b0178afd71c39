#pragma once

#include <QIcon>
#include <QPalette>

#include "core/base/colour.h"

namespace tessera {

void applyTheme(bool dark);

inline Colour colourOf(const QPalette& palette, QPalette::ColorRole role) {
    return palette.color(role).rgb() & 0xFFFFFF;
}

inline QColor gridLineColour(const QPalette& palette) {
    return blended(colourOf(palette, QPalette::Base), colourOf(palette, QPalette::Text), 0.13);
}

QIcon swatchIcon(Colour colour);

}  // namespace tessera
