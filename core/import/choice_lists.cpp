#include "core/import/choice_lists.h"

#include <algorithm>
#include <array>
#include <utility>

#include "core/import/cell_value.h"

namespace tessera {

void ChoiceLists::add(std::string_view cell, Index times) {
    std::array<int, 2> pair{};
    int count = 0;
    bool spaced = false;
    for (;; ++count) {
        const std::string_view digits = takeWhile(cell, isAsciiDigit);
        // The decimals of 3,0 and 3,05 are no choices.
        if (digits.empty() || std::cmp_greater(digits.size(), kMostDigits) || (count > 0 && digits[0] == '0')) return;
        for (const char c : count < 2 ? digits : "") pair[count] = 10 * pair[count] + (c - '0');
        if (cell.empty()) break;
        if (cell[0] != ',') return;
        cell.remove_prefix(1);
        spaced = !takeWhile(cell, [](char c) { return c == ' '; }).empty() || spaced;
    }
    const auto [first, second] = pair;
    if (count > 1 || spaced) {
        proofs += times;
    } else if (count == 1 && first != second) {
        if (pairs == 0) example = std::to_string(first) + "," + std::to_string(second);
        pairs += times;
        falling += second < first ? times : 0;
        halves += second % 10 == 5 ? times : 0;
        highestFirst = std::max(highestFirst, first);
        highestSecond = std::max(highestSecond, second);
    }
}

ChoiceLists& ChoiceLists::operator+=(const ChoiceLists& other) {
    if (pairs == 0) example = other.example;
    pairs += other.pairs;
    falling += other.falling;
    halves += other.halves;
    proofs += other.proofs;
    highestFirst = std::max(highestFirst, other.highestFirst);
    highestSecond = std::max(highestSecond, other.highestSecond);
    return *this;
}

}  // namespace tessera
