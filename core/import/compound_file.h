#pragma once

#include <optional>
#include <string>

namespace tessera {

/// One stream of a compound file, the container of Microsoft's older formats. Nothing if it is absent or damaged.
std::optional<std::string> compoundStream(const std::string& path, const char* name);

}  // namespace tessera
