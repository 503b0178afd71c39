#include "core/table/dictionary.h"

namespace tessera {

std::size_t Dictionary::slotOf(std::string_view text) const {
    const std::size_t mask = slots_.size() - 1;
    std::size_t slot = std::hash<std::string_view>()(text) & mask;
    while (slots_[slot] != kNoLabel && (*this)[slots_[slot]] != text) slot = (slot + 1) & mask;
    return slot;
}

void Dictionary::seal() {
    slots_ = Labels();
    texts_.shrink_to_fit();
    ends_.shrink_to_fit();
}

std::int32_t Dictionary::find(std::string_view text) const { return slots_[slotOf(text)]; }

std::int32_t Dictionary::add(std::string_view text) {
    const std::size_t slot = slotOf(text);
    if (slots_[slot] != kNoLabel) return slots_[slot];
    const std::int32_t code = slots_[slot] = size();
    texts_ += text;
    ends_.push_back(texts_.size());
    if (2 * ends_.size() > slots_.size()) {
        slots_.assign(4 * slots_.size(), kNoLabel);
        for (std::int32_t known = 0; known <= code; ++known) slots_[slotOf((*this)[known])] = known;
    }
    return code;
}

}  // namespace tessera
