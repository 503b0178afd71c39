#pragma once

#include <bit>
#include <cstdint>
#include <type_traits>

namespace tessera {

// What the writer and the reader of projects agree on.

inline constexpr int kProjectVersion = 2;
inline constexpr const char* kProjectFormat = "tessera-project";
inline constexpr const char* kSecondTableKey = "join.file";
inline constexpr const char* kSecondTableRelativeKey = "join.file_relative";
static_assert(std::endian::native == std::endian::little, "Arrays are stored as they lie in memory.");

template <class Value>
constexpr bool kPacks = std::is_same_v<Value, std::int32_t> || std::is_floating_point_v<Value>;

template <class Value>
constexpr const char* arrayType() {
    return sizeof(Value) == 1 ? ".i8" : std::is_integral_v<Value> ? ".i32" : sizeof(Value) == 4 ? ".f32" : ".f64";
}

}  // namespace tessera
