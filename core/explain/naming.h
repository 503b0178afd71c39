#pragma once

#include "core/explain/profile.h"

namespace tessera {

struct Wording {
    std::string name;
    std::string description;
    /// A suggested marketing action; empty where the study's features don't support one.
    std::string action;
};

/// The inputs that set a segment apart, the strongest first, one for each column.
std::vector<const Trait*> distinguishingTraits(const std::vector<Trait>& traits, int segment, std::size_t most);

/// Such as "High income" or "Contract: Two year".
std::string traitPhrase(const Trait& trait, int segment);

/// Names and a sentence from the profile alone.
std::vector<Wording> wordingFromProfile(const std::vector<Trait>& traits, int k);

/// Tells equal names apart by what differs between their segments.
void makeNamesDistinct(std::vector<Wording>& wordings, const std::vector<Trait>& traits);

}  // namespace tessera
