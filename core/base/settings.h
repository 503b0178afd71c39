#pragma once

#include <cstdint>
#include <limits>
#include <map>
#include <variant>

#include "core/base/text.h"

namespace tessera {

using NameMap = std::map<std::string, std::string>;
using ParamValue = std::variant<bool, double, std::string, Names, NameMap>;

enum class ParamKind : std::uint8_t {
    Flag,     ///< bool
    Integer,  ///< double, whole
    Real,     ///< double
    Text,     ///< string
    File,     ///< string: a path
    Choice,   ///< string: one of `choices`
    Column,   ///< string: a column's name or a formula; empty for none
    Choices,  ///< Names: some of `choices`
    Columns,  ///< Names of columns
    Lines,    ///< Names: free text, an entry a line
    Map,      ///< NameMap; its values are `choices`, if there are any. Set an entry as KEY.NAME=VALUE.
};

struct Choice {
    std::string key;
    std::string label;
    /// May be empty.
    std::string help;
};

/// A setting, declared once. Forms, validation, recipe files, `--set` and the reference all derive from it.
struct Param {
    std::string key;
    std::string label;
    std::string help;
    ParamKind kind = ParamKind::Text;
    /// The default, in the notation of `--set`.
    std::string fallback;
    double min = 0;
    double max = std::numeric_limits<std::int32_t>::max();
    /// What the form shows in place of 0 or of empty text, such as "Automatic".
    std::string unsetLabel;
    std::vector<Choice> choices;
    /// Folded away in forms.
    bool expert = false;
    /// A strategy may have a default of its own for it, so a value that is set stays set even if it is `fallback`.
    bool tuned = false;
    /// Takes the upper end where the value is written as a range, such as 5..7; may be null.
    const Param* upTo = nullptr;
};

using Params = std::vector<const Param*>;

/// Reads the notation of `--set`: lists are separated by commas, lines by semicolons.
ParamValue parseValue(const Param& param, std::string_view text);
std::string formatValue(const ParamValue& value);

/// For a parameter whose choices stand in the order of an enumeration.
int placeOfChoice(const Param& param, std::string_view key);

/// Values for parameters; one that was never set has its default.
class Settings {
public:
    /// Throws InputError for a value of the wrong kind or outside the parameter's range.
    Settings& set(const Param& param, ParamValue value);
    Settings& parse(const Param& param, std::string_view text);
    /// Changes one entry of a Map; an empty value removes it.
    Settings& setEntry(const Param& param, const std::string& name, const std::string& value);
    void reset(const Param& param) { values_.erase(param.key); }

    bool isSet(const Param& param) const { return values_.contains(param.key); }
    /// These values, and the `defaults` for the parameters that are not set.
    Settings over(Settings defaults) const;

    ParamValue value(const Param& param) const;
    bool flag(const Param& param) const { return std::get<bool>(value(param)); }
    int integer(const Param& param) const { return static_cast<int>(real(param)); }
    double real(const Param& param) const { return std::get<double>(value(param)); }
    std::string text(const Param& param) const { return std::get<std::string>(value(param)); }
    Names names(const Param& param) const { return std::get<Names>(value(param)); }
    NameMap map(const Param& param) const { return std::get<NameMap>(value(param)); }
    /// One entry of a Map, ignoring the case of its name; empty if there is none.
    std::string entry(const Param& param, std::string_view name) const;

    /// The values that are set, by key.
    const std::map<std::string, ParamValue>& changed() const { return values_; }
    bool operator==(const Settings&) const = default;

private:
    std::map<std::string, ParamValue> values_;
};

}  // namespace tessera
