#pragma once

#include <optional>

#include "core/report/figure.h"

namespace tessera {

struct Cell {
    enum class Format : std::uint8_t { General, Whole, Money, Percent, Score };

    std::string text;
    /// Sorts the column, and is what a spreadsheet receives.
    std::optional<double> value;
    Format format = Format::General;
    /// From -1 (far below the base) to 1 (far above).
    double shade = 0;
    /// Among the best of its column.
    bool marked = false;
    std::optional<Colour> swatch;
    std::string tip;
    /// Of the value; may be empty.
    std::string unit;

    /// The background that its shade or mark calls for.
    std::optional<Colour> ground(Colour paper) const;

    /// The same number with a currency or another unit.
    Cell in(const std::string& itsUnit) const;
    static Cell words(std::string text, std::optional<Colour> swatch = {});
    /// Spells the value in the format: readable(), 1,234, 1,234.50, 12.3% or 0.1234. NaN is a dash with no value.
    static Cell number(double value, Format format = Format::General);
};

/// A table as plain data, for the screen and every report.
struct Grid {
    struct Header {
        std::string text;
        std::string help;
        std::optional<Colour> swatch;
        /// Its cells are sentences, which wrap and take the spare width. Only the last column may be so.
        bool isProse = false;
    };
    struct Row {
        std::vector<Cell> cells;
        /// What a click on the row picks; negative for nothing.
        int id = -1;
        /// The current solution, or a total.
        bool strong = false;
    };

    std::string title;
    std::string caption;
    std::vector<Header> headers;
    std::vector<Row> rows;
    /// What it shows, as a sentence; may be empty.
    std::string headline;

    /// Such a column is set flush right.
    bool holdsNumbers(std::size_t column) const;
};

}  // namespace tessera
