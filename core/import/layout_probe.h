#pragma once

#include <optional>

#include "core/base/error.h"
#include "core/import/layout.h"

namespace tessera {

/// For a look at cells that need not hold a table. If they are read later, the scanner says what is wrong with them.
inline std::optional<Layout> layoutIfAny(const Cells& cells, const Settings& settings) {
    try {
        return findLayout(cells, settings);
    } catch (const InputError&) {
        return std::nullopt;
    }
}

}  // namespace tessera
