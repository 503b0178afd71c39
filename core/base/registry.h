#pragma once

#include <algorithm>

#include "core/base/error.h"
#include "core/base/settings.h"

// For lists of methods or presets, whose entries have a key and a label.
namespace tessera {

template <class Entry>
std::vector<Choice> choicesOf(const std::vector<Entry>& entries) {
    std::vector<Choice> choices;
    choices.reserve(entries.size());
    for (const Entry& entry : entries) choices.push_back({entry.key, entry.label, entry.help});
    return choices;
}

template <class Entry>
Names keysOf(const std::vector<Entry>& entries) {
    Names keys;
    for (const Entry& entry : entries) keys.push_back(entry.key);
    return keys;
}

/// Throws InputError, listing the keys that there are.
template <class Entry>
const Entry& entryOf(const std::vector<Entry>& entries, std::string_view key, std::string_view kind) {
    const auto found = std::ranges::find(entries, lowerCase(key), &Entry::key);
    if (found == entries.end())
        throw InputError(phrase("There is no {} \"{}\". Use one of: {}.", kind, key, join(keysOf(entries))),
                         "bad-setting");
    return *found;
}

}  // namespace tessera
