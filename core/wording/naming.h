#pragma once

#include "core/wording/claims.h"

namespace tessera {

struct Wording {
    std::string name;
    std::string description;
    /// A suggested marketing action.
    std::string action;
    /// Other names that are true of it, the best first.
    Names otherNames;
    /// Its strongest claims.
    Names setsApart;
};

/// What a name can draw on, beside the profile.
struct Namesake {
    /// Its name may speak of these columns alone; of every input if there are none.
    Names columns;
    /// A preset's own words for it, which lead the name.
    std::vector<Claim> given;
    /// It keeps this name if that is true of it; may be empty.
    std::string earlierName;
    /// Tells it apart where nothing else does.
    std::string code;
};

struct Audience {
    /// What they are called where no claim has a noun.
    std::string people;
    /// Whom the profile's base stands for.
    std::string base;
};

/// Distinct names of two to four words, each true of most members, with the figures that bear them out and an action.
std::vector<Wording> wordSegments(const std::vector<Trait>& traits, const std::vector<Namesake>& segments,
                                  const Audience& audience);

}  // namespace tessera
