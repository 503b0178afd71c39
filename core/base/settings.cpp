#include "core/base/settings.h"

#include <algorithm>
#include <cmath>

#include "core/base/error.h"

namespace tessera {
namespace {

void normaliseChoice(const Param& param, std::string& value) {
    if (param.choices.empty()) return;
    Names keys;
    for (const Choice& choice : param.choices) {
        if (lowerCase(choice.key) == lowerCase(value)) {
            value = choice.key;
            return;
        }
        keys.push_back(choice.key);
    }
    throw InputError(phrase("{} cannot be \"{}\". Use one of: {}.", param.key, value, join(keys)), "bad-setting");
}

void checkNumber(const Param& param, double value) {
    if (param.kind == ParamKind::Integer && value != std::round(value)) {
        throw InputError(phrase("{} must be a whole number, not {}.", param.key, value), "bad-setting");
    }
    if (std::isnan(value) || value < param.min || value > param.max) {
        throw InputError(phrase("{} must be between {} and {}, not {}.", param.key, param.min, param.max, value),
                         "bad-setting");
    }
}

}  // namespace

ParamValue parseValue(const Param& param, std::string_view text) {
    switch (param.kind) {
        case ParamKind::Flag: {
            const std::string word = lowerCase(trimmed(text));
            if (word == "true" || word == "yes" || word == "on" || word == "1") return true;
            if (word == "false" || word == "no" || word == "off" || word == "0" || word.empty()) return false;
            throw InputError(phrase("{} must be true or false, not \"{}\".", param.key, text), "bad-setting");
        }
        case ParamKind::Integer:
        case ParamKind::Real:
            if (const auto number = plainNumber(text)) return *number;
            throw InputError(phrase("{} must be a number, not \"{}\".", param.key, text), "bad-setting");
        case ParamKind::Choices:
        case ParamKind::Columns:
            return split(text, ',');
        case ParamKind::Lines:
            return split(text, ';');
        case ParamKind::Map:
            if (text.empty()) return NameMap();
            throw InputError(phrase("Set one entry of {0} at a time, as {0}.NAME=VALUE.", param.key), "bad-setting");
        default:
            return std::string(text);
    }
}

std::string formatValue(const ParamValue& value) {
    struct Formatter {
        std::string operator()(bool flag) const { return flag ? "true" : "false"; }
        std::string operator()(double number) const { return fmt::format("{}", number); }
        std::string operator()(const std::string& text) const { return text; }
        std::string operator()(const Names& names) const { return join(names); }
        std::string operator()(const NameMap& map) const {
            Names entries;
            for (const auto& [name, text] : map) entries.push_back(fmt::format("{} = {}", name, text));
            return join(entries, "; ");
        }
    };
    return std::visit(Formatter(), value);
}

int placeOfChoice(const Param& param, std::string_view key) {
    return static_cast<int>(std::ranges::find(param.choices, key, &Choice::key) - param.choices.begin());
}

Settings& Settings::set(const Param& param, ParamValue value) {
    const ParamValue fallback = parseValue(param, param.fallback);
    if (value.index() != fallback.index()) {
        throw InputError(phrase("{} cannot be \"{}\": that is the wrong kind of value.", param.key, formatValue(value)),
                         "bad-setting");
    }
    if (const auto* number = std::get_if<double>(&value)) checkNumber(param, *number);
    if (auto* text = std::get_if<std::string>(&value)) normaliseChoice(param, *text);
    if (auto* names = std::get_if<Names>(&value)) {
        for (std::string& name : *names) normaliseChoice(param, name);
    }
    if (auto* map = std::get_if<NameMap>(&value)) {
        for (auto& [name, text] : *map) normaliseChoice(param, text);
    }
    if (value == fallback && !param.tuned) {
        reset(param);
    } else {
        values_[param.key] = std::move(value);
    }
    return *this;
}

Settings& Settings::parse(const Param& param, std::string_view text) {
    const std::size_t dots = param.upTo ? text.find("..") : std::string_view::npos;
    if (dots != std::string_view::npos) parse(*param.upTo, text.substr(dots + 2));
    if (dots == std::string_view::npos && param.upTo != nullptr) reset(*param.upTo);
    return set(param, parseValue(param, text.substr(0, dots)));
}

Settings& Settings::setEntry(const Param& param, const std::string& name, const std::string& value) {
    NameMap entries = map(param);
    std::erase_if(entries, [&](const auto& entry) { return lowerCase(entry.first) == lowerCase(name); });
    if (!value.empty()) entries[name] = value;
    return set(param, std::move(entries));
}

Settings Settings::over(Settings defaults) const {
    for (const auto& [key, value] : values_) defaults.values_[key] = value;
    return defaults;
}

ParamValue Settings::value(const Param& param) const {
    const auto found = values_.find(param.key);
    return found == values_.end() ? parseValue(param, param.fallback) : found->second;
}

std::string Settings::entry(const Param& param, std::string_view name) const {
    const auto found = values_.find(param.key);
    if (found == values_.end()) return {};
    const auto& entries = std::get<NameMap>(found->second);
    if (const auto same = entries.find(std::string(name)); same != entries.end()) return same->second;
    const std::string lower = lowerCase(name);
    for (const auto& [key, text] : entries) {
        if (lowerCase(key) == lower) return text;
    }
    return {};
}

}  // namespace tessera
