#include "core/base/colour.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>

namespace tessera {

Colour paletteColour(int place) {
    // Okabe and Ito's first, then Paul Tol's.
    constexpr std::array<Colour, 15> kPalette{0x0072B2, 0xE69F00, 0x009E73, 0xCC79A7, 0x56B4E9,
                                              0xD55E00, 0x7A68C9, 0x999933, 0xA3355F, 0x44AA99,
                                              0xC9B458, 0x8C6D4F, 0x6B7A8F, 0xEE8866, 0x3C8A3F};
    return blended(kPalette[place % kPalette.size()], 0xFFFFFF, place / kPalette.size() % 2 == 0 ? 0 : 0.4);
}

Colour blended(Colour from, Colour to, double share) {
    Colour mixed = 0;
    for (const int shift : {0, 8, 16}) {
        const double channel = std::lerp(from >> shift & 0xFF, to >> shift & 0xFF, std::clamp(share, 0.0, 1.0));
        mixed |= static_cast<Colour>(std::lround(channel)) << shift;
    }
    return mixed;
}

Colour shadeColour(double shade, Colour paper) {
    return blended(paper, shade > 0 ? kWarm : kAccent, 0.45 * std::min(1.0, std::abs(shade)));
}

std::string hexColour(Colour colour) { return fmt::format("#{:06X}", colour & 0xFFFFFF); }

std::optional<Colour> readColour(std::string_view hex) {
    Colour colour = 0;
    if (hex.size() != 7 || hex[0] != '#' ||
        std::from_chars(hex.data() + 1, hex.data() + 7, colour, 16).ptr != hex.data() + 7)
        return std::nullopt;
    return colour;
}

}  // namespace tessera
