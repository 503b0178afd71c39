#pragma once

#include <QIcon>
#include <QPalette>

#include "core/base/colour.h"

namespace tessera {

/// Between pieces, and within a card's border.
inline constexpr int kSpacing = 10;
inline constexpr int kPadding = 14;
/// To each side of a table cell's text.
inline constexpr int kCellMargin = 8;
inline constexpr int kSwatchRoom = 30;

/// The controls' look is in resources/window.qss.
void applyTheme(bool dark);

inline Colour colourOf(const QPalette& palette, QPalette::ColorRole role) {
    return palette.color(role).rgb() & 0xFFFFFF;
}

inline QColor gridLineColour(const QPalette& palette) {
    return blended(colourOf(palette, QPalette::Base), colourOf(palette, QPalette::Text), 0.13);
}

QIcon swatchIcon(Colour colour, bool hollow = false);

}  // namespace tessera
