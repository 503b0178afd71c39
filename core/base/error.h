#pragma once

#include <stdexcept>

#include "core/base/notice.h"
#include "core/base/text.h"

namespace tessera {

/// Something that the user can put right. The message names the cause; where settings cure it, it is a question, and
/// the remedies are its answers.
class InputError : public std::runtime_error {
public:
    explicit InputError(const std::string& text, std::string kind = "bad-input", Remedies answers = {})
        : std::runtime_error(text), code(std::move(kind)), remedies(std::move(answers)) {}

    std::string code;
    Remedies remedies;
};

/// What to tell the user of any failure.
inline Notice noticeOf(const std::exception& error, Notice::Topic topic = Notice::Topic::Result) {
    constexpr auto kWarning = Notice::Level::Warning;
    if (const auto* input = dynamic_cast<const InputError*>(&error))
        return {kWarning, topic, input->what(), input->code, input->remedies};
    if (dynamic_cast<const std::bad_alloc*>(&error))
        return {kWarning, topic, phrase("There is not enough memory for this. Use fewer rows or columns."), "memory"};
    return {kWarning, topic, phrase("The work could not be finished: {}", error.what()), "failure"};
}

/// Unwinds a job that was asked to stop.
class Cancelled : public std::exception {
public:
    const char* what() const noexcept override { return "Cancelled."; }
};

}  // namespace tessera
