#pragma once

#include <cstdint>
#include <optional>
#include <string>

namespace tessera {

/// 0xRRGGBB.
using Colour = std::uint32_t;

inline constexpr Colour kAccent = 0x2A6FDB;
inline constexpr Colour kGrey = 0x8A919E;
// Text, lesser text and the ground of a panel, on white paper.
inline constexpr Colour kInkColour = 0x1F2430;
inline constexpr Colour kMutedColour = 0x5B6270;
inline constexpr Colour kPanelColour = 0xF3F4F7;
inline constexpr Colour kWarm = 0xD9730D;

/// Colours that stay apart under the common kinds of colour blindness, on light and dark ground.
Colour paletteColour(int place);
Colour blended(Colour from, Colour to, double share);
/// Warm above the base and cool below, from -1 to 1.
Colour shadeColour(double shade, Colour paper);
std::string hexColour(Colour colour);
std::optional<Colour> readColour(std::string_view hex);

}  // namespace tessera
