#pragma once

#include <stdexcept>

#include "core/base/text.h"

namespace tessera {

/// Something that the user can put right. The message names the cause and the fix.
class InputError : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// Unwinds a job that was asked to stop.
class Cancelled : public std::exception {
public:
    const char* what() const noexcept override { return "Cancelled."; }
};

}  // namespace tessera
