#pragma once

#include "core/import/cells.h"

namespace tessera {

/// How much a row looks like a total before any of its numbers is added up, from least to most.
enum class RowShape : std::uint8_t {
    /// It has an id, a date or several descriptions, like the other rows.
    Record,
    /// Nothing tells.
    Plain,
    /// It lacks most of what describes the other rows, as a customer of whom little is known also does.
    Sparse,
    /// It lacks what names the other rows.
    Odd,
    /// Odd, and either without any text or with a word for a total.
    Marked,
    /// Odd, and its only text says "total".
    Labelled,
};

/// Such as "Total" or "Grand total", but not "Total Energies".
bool isTotalsLabel(std::string_view cell);

/// Compares rows with what is usual in their table.
class RowShapes {
public:
    /// `top` holds the table's first rows, without the header.
    RowShapes(const Cells& top, int width);

    RowShape of(const Cells& cells, const Cells::Row& row) const;

private:
    enum class Kind : std::uint8_t { Blank, Word, Code, Date, Number };

    static Kind kindOfCell(std::string_view cell);

    std::vector<Kind> usual_;
    /// The first column whose cells mostly differ; negative if there is none.
    int key_ = -1;
};

}  // namespace tessera
