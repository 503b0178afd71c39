#pragma once

#include "core/base/text.h"
#include "core/base/types.h"

namespace tessera {

/// Gives each distinct text a code, in order of first appearance. The texts lie end to end in one buffer, which makes
/// it several times quicker and smaller than a map of strings.
class Dictionary {
public:
    std::int32_t add(std::string_view text);
    /// kNoLabel if it was never added.
    std::int32_t find(std::string_view text) const;

    /// Frees all but the texts, after which nothing can be added or found.
    void seal();

    int size() const { return countOf(ends_) - 1; }
    std::string_view operator[](std::int32_t code) const {
        return {texts_.data() + ends_[code], ends_[code + 1] - ends_[code]};
    }

private:
    struct Slot {
        std::int32_t code = kNoLabel;
        std::uint32_t hash = 0;
    };

    std::size_t slotOf(std::string_view text, std::uint32_t hash) const;

    std::string texts_;
    std::vector<std::size_t> ends_{0};
    std::vector<Slot> slots_ = std::vector<Slot>(16);
};

}  // namespace tessera
