#pragma once

#include <stdexcept>

#include "core/base/text.h"

namespace tessera {

/// Something that the user can put right. The message names the cause and the fix.
class InputError : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// What to tell the user of any failure.
inline std::string messageOf(const std::exception& error) {
    if (dynamic_cast<const InputError*>(&error)) return error.what();
    if (dynamic_cast<const std::bad_alloc*>(&error))
        return phrase("There is not enough memory for this. Use fewer rows or columns.");
    return phrase("The work could not be finished: {}", error.what());
}

/// Unwinds a job that was asked to stop.
class Cancelled : public std::exception {
public:
    const char* what() const noexcept override { return "Cancelled."; }
};

}  // namespace tessera
