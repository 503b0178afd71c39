#include "core/import/cell_value.h"

#include <algorithm>

#include "core/base/text.h"
#include "core/import/cell_spelling.h"

namespace tessera {

std::string_view tidied(std::string_view cell, std::string& buffer) {
    const auto isAscii = [](char c) { return (c & 0x80) == 0; };
    if (cell.size() > spelling::kLongestValue || std::ranges::all_of(cell, isAscii)) return trimmed(cell);
    buffer.clear();
    while (!cell.empty()) {
        // Only the first byte of a character can start a twin.
        const bool leads = (cell[0] & 0xC0) == 0xC0;
        const auto* const twin = !leads ? spelling::kTwinCharacters.end()
                                        : std::ranges::find_if(spelling::kTwinCharacters, [&](const auto& variant) {
                                              return variant.written[0] == cell[0] && cell.starts_with(variant.written);
                                          });
        const bool found = twin != spelling::kTwinCharacters.end();
        buffer += found ? twin->meant[0] : cell[0];
        cell.remove_prefix(found ? twin->written.size() : 1);
    }
    return trimmed(buffer);
}

std::optional<double> readCell(std::string_view cell, CellFormat format) {
    if (format == CellFormat::Text) return std::nullopt;
    if (isDate(format)) return readDate(cell, format == CellFormat::DayFirst);
    return readNumber(cell, format == CellFormat::DecimalPoint ? '.' : ',');
}

bool isTyped(std::string_view cell) {
    return readNumber(cell, '.') || readNumber(cell, ',') || readDate(cell, true) || readDate(cell, false);
}

bool meansMissing(std::string_view cell, bool amongWords) {
    constexpr std::size_t kLongestWord = 10;
    if (cell.size() > kLongestWord || (!cell.empty() && cell[0] >= '1' && cell[0] <= '9')) return false;
    if (std::ranges::find(kMissingWords, cell) != kMissingWords.end()) return true;
    return !amongWords &&
           (cell == "\u00A0" || std::ranges::count(spelling::kMissingAmongValues, asciiLowerCase(cell)) > 0);
}

}  // namespace tessera
