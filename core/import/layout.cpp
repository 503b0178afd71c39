#include "core/import/layout.h"

#include <map>
#include <set>

#include "core/base/error.h"
#include "core/base/limits.h"
#include "core/import/cell_value.h"
#include "core/import/import_params.h"

namespace tessera {
namespace {

/// The first rows of a file, and the shape that most of them share.
class Head {
public:
    Head(const Cells& cells, std::int32_t fromLine) : cells_(cells) {
        std::map<int, int> widths;
        std::vector<int> fills;
        for (const auto& row : cells.rows) {
            if (countOf(rows) == 300) break;
            if (row.line < fromLine || cells.filled(row) == 0) continue;
            if (row.line == 0 && lowerCase(cells.at(row, 0)).starts_with("sep=")) continue;
            rows.push_back(row);
            // A title has one cell, and in a short file there can be more titles than rows.
            widths[row.width] += row.width > 1 ? 4 : 1;
            if (cells.filled(row) > 1) fills.push_back(cells.filled(row));
        }
        if (rows.empty()) throw InputError(phrase("The file holds no table: it is empty."));
        for (const auto& [candidate, count] : widths) {
            if (width == 0 || count >= widths[width]) width = candidate;
        }
        std::ranges::sort(fills);
        usualFill_ = fills.empty() || width == 1 ? 1 : fills[fills.size() / 2];
        for (int column = 0; column < std::min<Index>(width, limits::kColumns); ++column) {
            if (holdsValues(column)) typedColumns_.push_back(column);
        }
    }

    /// Too full to be a title.
    bool spansTable(const Cells::Row& row) const { return 2 * cells_.filled(row) > usualFill_; }

    /// The share of the columns of numbers or dates in which this row has words; zero without such columns.
    double wordShare(const Cells::Row& row) const {
        double words = 0;
        double filled = 0;
        for (const int column : typedColumns_) {
            const std::string_view cell = cells_.at(row, column);
            if (meansMissing(cell, false)) continue;
            ++filled;
            words += isTyped(cell) ? 0 : 1;
        }
        return filled > 0 ? words / filled : 0;
    }

    bool namesColumns(const Cells::Row& row) const { return spansTable(row) && wordShare(row) > 0.5; }

    /// Words, such as EUR or days, in several columns of values, and no value at all. A word that comes back is an
    /// answer.
    bool givesUnits(const Cells::Row& row) const {
        const auto isUnit = [&](int c) {
            const std::string_view cell = cells_.at(row, c);
            return !meansMissing(cell, false) && cell.find_first_of("0123456789") == std::string_view::npos &&
                   std::ranges::none_of(
                       rows, [&](const auto& later) { return later.line > row.line && cells_.at(later, c) == cell; });
        };
        const auto units = std::ranges::count_if(typedColumns_, isUnit);
        const auto dashes = std::ranges::count_if(typedColumns_, [&](int c) { return cells_.at(row, c) == "-"; });
        // Dashes stand for "no unit", in a row that holds nothing else and names nobody.
        const bool bare = cells_.at(row, 0).empty() && units + dashes == cells_.filled(row);
        return (wordShare(row) == 1 && units > 1) || (bare && units + dashes > 1);
    }

    /// For a first row that is not plainly made of names.
    bool isHeader(std::size_t first) const {
        const auto& row = rows[first];
        if (wordShare(row) > 0 || countsUp(row)) return true;
        const bool hasValue = std::ranges::any_of(typedColumns_, [&](int c) { return isTyped(cells_.at(row, c)); });
        if (hasValue) return false;
        if (first > 0) return true;
        // Among words alone, a column's name does not come back as one of its values.
        for (std::size_t later = first + 1; later < rows.size(); ++later) {
            int same = 0;
            for (int column = 0; column < width; ++column) {
                same +=
                    !cells_.at(row, column).empty() && cells_.at(row, column) == cells_.at(rows[later], column) ? 1 : 0;
            }
            if (same > 0 && same < cells_.filled(row)) return false;
        }
        return true;
    }

    std::size_t tableStart() const {
        const auto begin = rows.begin();
        auto start = std::ranges::find_if(rows, [&](const auto& row) { return spansTable(row); });
        if (start == rows.end()) return 0;
        int dataRows = 0;
        for (auto row = start; row != rows.end() && row - begin < 60 && dataRows < 3; ++row) {
            if (namesColumns(*row)) {
                const auto next = row + 1;
                const bool title =
                    next != rows.end() && namesColumns(*next) && next->width == width &&
                    (row->width != width || cells_.filled(*next) > cells_.filled(*row) || next->line > row->line + 1);
                // A row of data above means that this one is only a row of bad cells, unless a gap parts the two.
                if (!title && (dataRows == 0 || row->line > (row - 1)->line + 1)) return row - begin;
            } else if (row->width == width && cells_.filled(*row) >= usualFill_ && !cells_.at(*row, 0).ends_with(':')) {
                ++dataRows;
            }
        }
        // A header in which most names are blank.
        const bool sparseHeader = start != begin && (start - 1)->width == width &&
                                  (start - 1)->line + 1 == start->line && !isHeader(start - begin);
        return start - begin - (sparseHeader ? 1 : 0);
    }

    std::vector<Cells::Row> rows;
    int width = 0;

private:
    bool holdsValues(int column) const {
        int typed = 0;
        int words = 0;
        for (const auto& row : rows) {
            const std::string_view cell = cells_.at(row, column);
            if (spansTable(row) && !meansMissing(cell, false)) ++(isTyped(cell) ? typed : words);
        }
        return typed > 0 && typed >= words - 1;
    }

    /// Years, or the 0, 1, 2 that stand for missing names, over columns that hold other things.
    bool countsUp(const Cells::Row& row) const {
        if (typedColumns_.size() < 2) return false;
        const double first = plainNumber(cells_.at(row, typedColumns_[0])).value_or(-1);
        if ((first != 0 || typedColumns_.size() < 4) && (first < 1990 || first > 2100)) return false;
        for (std::size_t i = 0; i < typedColumns_.size(); ++i) {
            if (plainNumber(cells_.at(row, typedColumns_[i])) != first + toReal(i)) return false;
        }
        return true;
    }

    const Cells& cells_;
    int usualFill_ = 1;
    std::vector<int> typedColumns_;
};

Names distinctNames(Names names) {
    std::set<std::string> taken;
    for (std::size_t column = 0; column < names.size(); ++column) {
        std::string base = names[column].empty() ? fmt::format("column_{}", column + 1) : names[column];
        std::ranges::replace_if(base, [](char c) { return c == '\n' || c == '\r'; }, ' ');
        names[column] = base;
        for (int copy = 2; !taken.insert(lowerCase(names[column])).second; ++copy)
            names[column] = fmt::format("{}_{}", base, copy);
    }
    return names;
}

bool isTotalsLabel(std::string_view cell) {
    const Names words = wordsOf(cell);
    const auto totalsWord = [](const std::string& word) {
        return hasWord(word, "total,totals,sum,summe,gesamt,totale,totaal,average,mean,subtotal,合计,总计,合計");
    };
    return words.size() <= 3 && std::ranges::any_of(words, totalsWord) &&
           std::ranges::all_of(words, [&](const auto& word) {
               return totalsWord(word) || hasWord(word, "grand,overall,all,general,rows,records,customers");
           });
}

bool isFooter(const Cells& tail, std::size_t last, int width) {
    const auto& row = tail.rows[last];
    int first = 0;
    while (tail.at(row, first).empty()) ++first;
    const std::string_view label = tail.at(row, first);
    bool moreWords = false;
    for (int column = first + 1; column < row.width; ++column) {
        moreWords = moreWords || (!meansMissing(tail.at(row, column), false) && !isTyped(tail.at(row, column)));
    }
    if (width > 1 && isTotalsLabel(label)) return !moreWords;
    if (width < 2 || tail.filled(row) > 1 || first > 0 || isTyped(label)) return false;
    // One cell alone may be a customer of whom nothing is known. A note is a sentence, or has no separators.
    const auto spaces = std::ranges::count(label, ' ');
    return spaces >= 4 || label.find(": ") != std::string_view::npos || label.starts_with("```") || label[0] == '#' ||
           label[0] == '*' || (spaces > 0 && (row.width == 1 || (last > 0 && tail.filled(tail.rows[last - 1]) == 0)));
}

}  // namespace

Layout findLayout(const Cells& head, const Settings& settings) {
    const int askedLine = settings.integer(kImportFirstLine);
    const Head top(head, askedLine - 1);
    const std::size_t start = askedLine > 0 ? 0 : top.tableStart();
    const Cells::Row& first = top.rows[start];
    const std::string asked = settings.text(kImportHeader);
    Layout layout{.firstLine = first.line, .hasHeader = asked == "auto" ? top.isHeader(start) : asked == "yes"};
    const bool hasRows = start + 1 < top.rows.size();
    const int width = std::max(first.width, hasRows ? top.width : 0);
    if (width > limits::kColumns) {
        throw InputError(
            phrase("The file has {} columns; the limit is {}.", grouped(width), grouped(limits::kColumns)));
    }
    for (int column = 0; column < width; ++column)
        layout.header.emplace_back(layout.hasHeader ? head.at(first, column) : "");
    if (layout.hasHeader && first.width < width && head.usedWidth(top.rows[start + 1]) > first.width) {
        // R writes row names without a name above them. Between commas, a surplus may instead be the halves of a
        // decimal.
        const std::string separator = settings.text(kImportSeparator);
        const bool numbered = head.at(top.rows[start + 1], 0) == "1" &&
                              head.at(top.rows.back(), 0) == std::to_string(top.rows.size() - start - 1);
        const bool idFirst = hasWord(layout.header[0], "id,no,nr,name,customer,row");
        if ((separator == "comma" && (!numbered || idFirst)) || separator == "space") {
            layout.header.resize(first.width);
        } else {
            layout.unnamedColumns = width - first.width;
            if (layout.unnamedColumns == 1 && !idFirst) std::ranges::rotate(layout.header, layout.header.end() - 1);
        }
    }
    layout.firstRowLine = first.line + (layout.hasHeader ? 1 : 0);
    if (layout.hasHeader && askedLine == 0 && start + 2 < top.rows.size() && top.givesUnits(top.rows[start + 1]))
        layout.firstRowLine = top.rows[start + 1].line + 1;
    layout.names = distinctNames(layout.header);
    return layout;
}

Rows dropFooter(Cells& tail, int width) {
    Rows lines;
    for (std::size_t end = tail.rows.size(); end > 0 && lines.size() < 12; --end) {
        if (tail.filled(tail.rows[end - 1]) == 0) continue;
        if (!isFooter(tail, end - 1, width)) break;
        lines.push_back(tail.rows[end - 1].line);
        tail.rows.resize(end - 1);
    }
    return lines;
}

}  // namespace tessera
