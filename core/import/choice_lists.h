#pragma once

#include <string>
#include <string_view>

#include "core/base/types.h"

namespace tessera {

/// How far a column's cells are like the answers to a question with several choices, such as 1,3 or 1,2,4.
struct ChoiceLists {
    /// Two small numbers around a comma, which are also one number with decimals.
    Index pairs = 0;
    std::string example;
    /// Those pairs whose second is the smaller, and those that end in 5 as half steps do.
    Index falling = 0;
    Index halves = 0;
    /// Lists that are no number: three choices or more, or a space after the comma.
    Index proofs = 0;
    /// The highest choice that starts a pair, and that ends one.
    int highestFirst = 0;
    int highestSecond = 0;

    /// Choices are numbered with one or two digits.
    static constexpr int kMostDigits = 2;

    /// Passes over a cell that is no such list.
    void add(std::string_view cell, Index times);
    ChoiceLists& operator+=(const ChoiceLists& other);
};

}  // namespace tessera
