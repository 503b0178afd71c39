#include "core/import/headings.h"

#include "core/import/cell_value.h"

namespace tessera {
namespace {

/// For each column, the one in which its heading of this level is written.
Rows headingOwners(const Cells& cells, std::span<const Cells::Row> rows, std::size_t level, const Rows& above) {
    const Cells::Row& row = rows[level];
    const auto isDivided = [&](int column) {
        return std::ranges::any_of(rows.subspan(level + 1), [&](const auto& lower) {
            return !cells.at(lower, column).empty() && cells.at(lower, column) != cells.at(row, column);
        });
    };
    Rows owners(above.size());
    for (int column = 1; column < countOf(owners); ++column) {
        const int left = owners[column - 1];
        const std::string_view cell = cells.at(row, column);
        const bool goesOn = above[column] == above[left] && !cells.at(row, left).empty() &&
                            (cell.empty() || cell == cells.at(row, left)) && isDivided(left) && isDivided(column);
        owners[column] = goesOn ? left : column;
    }
    return owners;
}

}  // namespace

Headings joinHeadings(const Cells& cells, std::span<const Cells::Row> rows, int width) {
    std::vector<Names> parts(width);
    Rows above(width);
    for (std::size_t level = 0; level < rows.size(); ++level) {
        const Rows owners = headingOwners(cells, rows, level, above);
        for (int column = 0; column < width; ++column) {
            const std::string_view cell = cells.at(rows[level], owners[column]);
            Names& own = parts[column];
            const bool shared = above[column] != column || (column + 1 < width && above[column + 1] == column);
            if (!cell.empty() && (own.empty() || (cell != own.back() && (shared || isTyped(cell)))))
                own.emplace_back(cell);
        }
        // A row that is blank above a column parts it from no other.
        for (int column = 0; column < width; ++column) above[column] = parts[column].empty() ? 0 : owners[column];
    }
    Headings headings;
    for (const Names& own : parts) {
        headings.names.push_back(join(own, " "));
        headings.labels.push_back(own.size() > 1 ? own[0] : "");
    }
    return headings;
}

bool spansHeadings(const Cells& cells, const Cells::Row& upper, const Cells::Row& lower) {
    bool headed = false;
    for (int column = 1; column < lower.width; ++column) {
        const std::string_view left = cells.at(upper, column - 1);
        const std::string_view below = cells.at(lower, column - 1);
        if (!left.empty()) headed = !below.empty() && below != left;
        const std::string_view cell = cells.at(upper, column);
        if (headed && (cell.empty() || cell == left) && !cells.at(lower, column).empty()) return true;
    }
    return false;
}

int countHeadings(const Cells& cells, const Cells::Row& row) {
    int count = 0;
    for (int column = 0; column < row.width; ++column) {
        const std::string_view cell = cells.at(row, column);
        count += !cell.empty() && (column == 0 || cell != cells.at(row, column - 1)) ? 1 : 0;
    }
    return count;
}

bool isBanner(const Cells& cells, const Cells::Row& row) {
    const std::string_view text = cells.at(row, 0);
    if (text.empty() || cells.at(row, 1) != text || countHeadings(cells, row) > 1 || isTyped(text)) return false;
    return std::ranges::none_of(
        cells.rows, [&](const auto& other) { return cells.at(other, 0) == text && countHeadings(cells, other) > 1; });
}

}  // namespace tessera
