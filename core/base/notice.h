#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace tessera {

/// A setting that cures a problem. The window makes a button of it, and the command line a flag.
struct Remedy {
    /// What it does, in a few words.
    std::string label;
    /// As `--set` takes it, with the entry's name where the setting is a map.
    std::string key;
    /// Empty where the user has to supply it.
    std::string value;

    bool operator==(const Remedy&) const = default;
};

using Remedies = std::vector<Remedy>;

/// Something to know about a result. It is data, so that window, command line and report say the same.
struct Notice {
    enum class Level : std::uint8_t { Info, Warning };
    /// The step that caused it, where the window shows it.
    enum class Topic : std::uint8_t { Data, Prepare, Model, Result };

    Level level = Level::Info;
    Topic topic = Topic::Result;
    /// Speaks of neither flags nor keys: those are the remedies'.
    std::string text;
    /// Names its kind in any language, such as "repeated-ids".
    std::string code;
    Remedies remedies;

    /// It shows a customer's own cell, so it is for the screen and not for a report.
    bool quotesCustomer() const { return code.ends_with("-cell"); }
    bool operator==(const Notice&) const = default;
};

using Notices = std::vector<Notice>;

}  // namespace tessera
