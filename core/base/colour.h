#pragma once

#include <cstdint>
#include <optional>
#include <string>

namespace tessera {

/// 0xRRGGBB.
using Colour = std::uint32_t;

// The colours of the window and of all reports.
inline constexpr Colour kAccent = 0x2A6FDB;
inline constexpr Colour kWarm = 0xD9730D;
inline constexpr Colour kGreen = 0x009E73;
inline constexpr Colour kViolet = 0x7A68C9;
inline constexpr Colour kPink = 0xCC79A7;
inline constexpr Colour kGrey = 0x8A919E;

struct Scheme {
    /// Behind the cards, and of panels within them.
    Colour ground;
    Colour paper;
    Colour ink;
    /// For lesser text.
    Colour muted;
    Colour line;
    Colour link;
};

/// Reports are always light.
inline constexpr Scheme kLight{0xF3F4F7, 0xFFFFFF, 0x1F2430, 0x5B6270, 0xE0E3EA, kAccent};
inline constexpr Scheme kDark{0x15181E, 0x20242D, 0xE6E8EC, 0xA3AAB8, 0x363C49, 0x7FB0FF};

/// As a web page or a drawing asks for it.
inline constexpr const char* kTypeface = "Inter, sans-serif";

/// Colours that stay apart under the common kinds of colour blindness, on light and dark ground.
Colour paletteColour(int place);
Colour blended(Colour from, Colour to, double share);
/// Warm above the base and cool below, from -1 to 1.
Colour shadeColour(double shade, Colour paper);
std::string hexColour(Colour colour);
std::optional<Colour> readColour(std::string_view hex);

}  // namespace tessera
