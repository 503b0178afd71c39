#pragma once

#include <optional>

#include "core/base/text.h"

// What can be said of customers after "they" or "40%".
namespace tessera {

/// What a label means where its column is a yes or a no.
struct YesOrNo {
    enum class Kind : std::uint8_t {
        Possession,  ///< Tech support
        Wish,        ///< Wants extra baggage
        Quality,     ///< Is domestic
        Opinion,     ///< Tasty
        Question
    };
    Kind kind = Kind::Possession;
    /// The label without its verb.
    std::string subject;

    static YesOrNo of(const std::string& label);
    /// Such as "have no tech support".
    std::string predicate(bool yes) const;
};

/// Whether a label, such as "days since last order", names several things.
bool isPlural(const std::string& label);
/// "day since last order".
std::string singular(const std::string& label);
/// "income is", "orders are".
std::string withVerb(const std::string& label);

/// Nothing for a level that is neither.
std::optional<bool> saysYes(const std::string& level);

}  // namespace tessera
