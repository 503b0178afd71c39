#include "core/report/grid.h"

#include <cmath>

namespace tessera {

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
