#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace tessera {

/// Something to know about a result. It is data, so that window, command line and report say the same.
struct Notice {
    enum class Level : std::uint8_t { Info, Warning };
    /// The step that caused it, where the window shows it.
    enum class Topic : std::uint8_t { Data, Prepare, Model, Result };

    Level level = Level::Info;
    Topic topic = Topic::Result;
    std::string text;

    bool operator==(const Notice&) const = default;
};

using Notices = std::vector<Notice>;

}  // namespace tessera
