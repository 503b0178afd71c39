#include "core/report/grid.h"

#include <algorithm>
#include <cmath>

namespace tessera {

bool Grid::holdsNumbers(std::size_t column) const {
    return std::ranges::any_of(rows,
                               [&](const Row& row) { return row.cells[column].value || row.cells[column].shade != 0; });
}

std::optional<Colour> Cell::ground(Colour paper) const {
    if (marked) return blended(paper, kGreen, 0.2);
    return std::abs(shade) > 0.1 ? std::optional(shadeColour(shade, paper)) : std::nullopt;
}

Cell Cell::in(const std::string& itsUnit) const {
    Cell cell = *this;
    cell.text = withUnit(text, cell.unit = itsUnit);
    return cell;
}

Cell Cell::words(std::string text, std::optional<Colour> swatch) { return {.text = std::move(text), .swatch = swatch}; }

Cell Cell::number(double value, Format format) {
    if (!std::isfinite(value)) return words(grouped(value));
    const auto spelt = [&] {
        switch (format) {
            case Format::Whole:
                return grouped(value);
            case Format::Money:
                return grouped(value, 2);
            case Format::Percent:
                return percent(value);
            case Format::Score:
                return grouped(value, 4);
            default:
                return readable(value);
        }
    };
    return {.text = spelt(), .value = value, .format = format};
}

}  // namespace tessera
