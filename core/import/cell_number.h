#pragma once

#include <optional>
#include <string_view>

namespace tessera {

/// A cell taken apart as a number, before it is known which mark is the decimal one.
struct NumberParts {
    /// The digits, their marks and any exponent.
    std::string_view body;
    /// A currency as currencyOf() spells it, "%", or nothing.
    std::string_view unit;
    /// As it is written, such as the k of 3.6k.
    std::string_view multiplier;
    /// The power of ten of the multiplier or the percent sign.
    int power = 0;
    bool negative = false;

    /// Of a tidied() cell, which must outlive the result.
    static std::optional<NumberParts> of(std::string_view text);

    /// Groups have three digits, or two in the Indian way.
    bool fits(char mark) const;
    /// Nothing if it does not fit the mark, or is too large.
    std::optional<double> value(char mark) const;
};

}  // namespace tessera
