#include "core/table/dictionary.h"

#include <bit>
#include <cstring>
#include <utility>

namespace tessera {

namespace {

/// Eight bytes at a time, and inline, since cells are short.
std::uint32_t quickHash(std::string_view text) {
    constexpr std::uint64_t kGolden = 0x9E3779B97F4A7C15ULL;
    const auto mixed = [](std::uint64_t hash, std::uint64_t word) { return std::rotl((hash ^ word) * kGolden, 32); };
    const auto wordAt = [&](std::size_t place, auto word) {
        std::memcpy(&word, text.data() + place, sizeof word);
        return std::uint64_t{word};
    };
    const std::size_t size = text.size();
    std::uint64_t hash = size * kGolden;
    if (size >= 8) {
        for (std::size_t place = 0; place + 8 < size; place += 8) hash = mixed(hash, wordAt(place, std::uint64_t{}));
        hash = mixed(hash, wordAt(size - 8, std::uint64_t{}));
    } else if (size >= 4) {
        hash = mixed(hash, wordAt(0, std::uint32_t{}) << 32 | wordAt(size - 4, std::uint32_t{}));
    } else {
        for (const char c : text) hash = mixed(hash, static_cast<unsigned char>(c));
    }
    return static_cast<std::uint32_t>(mixed(hash, 0));
}

}  // namespace

std::size_t Dictionary::slotOf(std::string_view text, std::uint32_t hash) const {
    const std::size_t mask = slots_.size() - 1;
    std::size_t slot = hash & mask;
    while (slots_[slot].code != kNoLabel && (slots_[slot].hash != hash || (*this)[slots_[slot].code] != text))
        slot = (slot + 1) & mask;
    return slot;
}

void Dictionary::seal() {
    slots_ = std::vector<Slot>();
    texts_.shrink_to_fit();
    ends_.shrink_to_fit();
}

std::int32_t Dictionary::find(std::string_view text) const { return slots_[slotOf(text, quickHash(text))].code; }

std::int32_t Dictionary::add(std::string_view text) {
    const std::uint32_t hash = quickHash(text);
    Slot& slot = slots_[slotOf(text, hash)];
    if (slot.code != kNoLabel) return slot.code;
    const std::int32_t code = size();
    slot = {code, hash};
    texts_ += text;
    ends_.push_back(texts_.size());
    if (2 * ends_.size() > slots_.size()) {
        constexpr std::size_t kManySlots = 1 << 16;
        const std::size_t count = slots_.size() * (slots_.size() < kManySlots ? 4 : 2);
        for (const Slot& known : std::exchange(slots_, std::vector<Slot>(count))) {
            if (known.code != kNoLabel) slots_[slotOf((*this)[known.code], known.hash)] = known;
        }
    }
    return code;
}

}  // namespace tessera
