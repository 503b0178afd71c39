#pragma once

#include <optional>

#include "core/explain/profile.h"

// The ordinary words for the measures that customer files commonly hold.
namespace tessera {

/// For those at one end of a measure. Any of these may be empty.
struct Sense {
    std::string adjective;
    std::string noun;
    /// A stronger adjective, for the segment that lies furthest out with most of its members in the outer quarter.
    std::string furthest;
    std::string action;
    /// For that segment too, where the other words would fit several.
    std::string superlative;
};

struct Notion {
    /// Measures that say the same thing have the same.
    std::string theme;
    Sense high;
    Sense low;
    /// An adjective; may be empty.
    std::string middle;
};

/// Nothing for a number or a date that the lexicon does not know.
std::optional<Notion> notionOf(const Trait& trait);
/// Such as "members" or "travellers".
std::string peopleNoun(const std::string& id, const std::vector<Trait>& traits);
/// Whether a number under this label is an amount of money.
bool namesMoney(const std::string& label);

/// Whether the label has one of the words, which are separated by spaces.
bool mentions(const std::string& label, std::string_view words);
/// Up to three words of a label that say what it is about.
std::string gistOf(const std::string& label);

}  // namespace tessera
