#pragma once

#include "core/explain/profile.h"

namespace tessera {

/// A few words that are true of most of a segment's members, and set it apart by more than chance.
struct Claim {
    enum class Form : std::uint8_t {
        Adjective,  ///< older
        Noun,       ///< deal seekers
        Tail,       ///< without tech support
        Opinion,    ///< not tasty
        Loose       ///< high bonus miles
    };
    Form form = Form::Adjective;
    std::string words;
    /// What to do for such customers; may be empty.
    std::string action;
    /// No name has two claims of one theme.
    std::string theme;
    /// What bears it out; may be null.
    const Trait* trait = nullptr;
    /// Of the members, for whom it holds.
    double share = 1;
    /// How well it would name the segment.
    double strength = 0;
};

/// A share of members beyond this is most of them.
inline constexpr double kMostMembers = 0.5;

/// All that the trait bears out for the segment.
std::vector<Claim> claimsOf(const Trait& trait, int segment);

}  // namespace tessera
